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

  <artifactId>mom-dist</artifactId>
  <packaging>pom</packaging>
  <description>The archive that runs Mom without a checkout.</description>

  <!-- These put the modules whose jars the archive holds before this one. -->
  <dependencies>
    <dependency>
      <groupId>dev.mom</groupId>
      <artifactId>mom-polyglot</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.mom</groupId>
      <artifactId>mom-python</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.mom</groupId>
      <artifactId>mom-spark</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>mom-${project.version}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/main/archive.xml</descriptor>
              </descriptors>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <recompressZippedFiles>false</recompressZippedFiles>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
