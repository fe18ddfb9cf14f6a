package dev.mom.python;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void thisFrontUsesOnlyThePublicApi() {
    noClasses()
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.mom.*..")
                .and(resideOutsideOfPackages("dev.mom.python", "dev.mom.tools")))
        .check(new ClassFileImporter().importPath("target/classes"));
  }
}
