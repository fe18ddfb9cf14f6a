package dev.mom.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void sparkUsesOnlyThePublicApiAndTheSweep() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.mom",
            "dev.mom.setting",
            "dev.mom.sweep",
            "dev.mom.spark",
            "org.apache.spark..",
            "org.jspecify..",
            "scala..",
            "java..")
        .check(new ClassFileImporter().importPath("target/classes"));
  }
}
