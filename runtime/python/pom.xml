<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mom</groupId>
    <artifactId>mom</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>mom-python</artifactId>
  <description>The Java side of the Python package.</description>

  <properties>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.mom</groupId>
      <artifactId>mom-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.mom</groupId>
      <artifactId>mom-report</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The one jar that goes into the wheel. -->
    <profile>
      <id>wheel</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <configuration>
              <!-- In a JVM that the user started, other versions of these would come first on the class path. -->
              <relocations>
                <relocation>
                  <pattern>ch.randelshofer</pattern>
                  <shadedPattern>dev.mom.shaded.ch.randelshofer</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.fasterxml</pattern>
                  <shadedPattern>dev.mom.shaded.com.fasterxml</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.formdev</pattern>
                  <shadedPattern>dev.mom.shaded.com.formdev</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>de.siegmar</pattern>
                  <shadedPattern>dev.mom.shaded.de.siegmar</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.antlr</pattern>
                  <shadedPattern>dev.mom.shaded.org.antlr</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache</pattern>
                  <shadedPattern>dev.mom.shaded.org.apache</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.ejml</pattern>
                  <shadedPattern>dev.mom.shaded.org.ejml</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.jspecify</pattern>
                  <shadedPattern>dev.mom.shaded.org.jspecify</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.objectweb</pattern>
                  <shadedPattern>dev.mom.shaded.org.objectweb</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.tukaani</pattern>
                  <shadedPattern>dev.mom.shaded.org.tukaani</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>pabeles</pattern>
                  <shadedPattern>dev.mom.shaded.pabeles</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>shade</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
