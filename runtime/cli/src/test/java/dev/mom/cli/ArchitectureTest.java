package dev.mom.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Imports point one way. Maven holds that between modules, and this within and around them. */
class ArchitectureTest {
  private static final JavaClasses MOM =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.mom");

  private static final String PACKAGE_INFO = "package-info.java";

  /** Twenty-five classes, and the package's description. */
  private static final int MOST_FILES_IN_A_PACKAGE = 26;

  private static final List<String> STDLIB_FROM_LOW_TO_HIGH =
      List.of(
          "work",
          "graph",
          "kernel",
          "linalg",
          "data",
          "problem",
          "method",
          "noise",
          "analysis",
          "codegen",
          "simulation",
          "design",
          "certificate");

  private static final String[] RUNTIME = {
    "dev.mom",
    "dev.mom.engine..",
    "dev.mom.jsr223..",
    "dev.mom.tools",
    "dev.mom.figure",
    "dev.mom.writing",
    "dev.mom.report..",
    "dev.mom.setting",
    "dev.mom.sweep",
    "dev.mom.cli.."
  };

  private static String[] stdlibFrom(int layer) {
    return STDLIB_FROM_LOW_TO_HIGH.stream()
        .skip(layer)
        .map(name -> "dev.mom." + name + "..")
        .toArray(String[]::new);
  }

  private static void forbid(String[] users, String... used) {
    noClasses()
        .that()
        .resideInAnyPackage(users)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(used)
        .allowEmptyShould(true)
        .check(MOM);
  }

  private static void confine(String home, String... used) {
    noClasses()
        .that()
        .resideOutsideOfPackage(home)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(used)
        .check(MOM);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(MOM);
  }

  @Test
  void eachPackageSaysWhatItIsForAndIsSmallEnoughToRead() throws IOException {
    assertThat(mainSources().collect(groupingBy(Path::getParent)))
        .hasSizeGreaterThan(STDLIB_FROM_LOW_TO_HIGH.size())
        .allSatisfy(
            (folder, files) ->
                assertThat(files)
                    .as("%s", folder)
                    .contains(folder.resolve(PACKAGE_INFO))
                    .hasSizeLessThanOrEqualTo(MOST_FILES_IN_A_PACKAGE));
  }

  @Test
  void noNameServesThreeClasses() throws IOException {
    assertThat(
            mainSources()
                .filter(file -> !file.endsWith(PACKAGE_INFO))
                .collect(groupingBy(Path::getFileName))
                .values())
        .allSatisfy(namesakes -> assertThat(namesakes).hasSizeLessThan(3));
  }

  /** The Java files of every module, whether or not this one depends on it. */
  private static Stream<Path> mainSources() throws IOException {
    Path root = Path.of("../..");
    List<Path> modules = new ArrayList<>(List.of(root.resolve("grammar"), root.resolve("stdlib")));
    try (Stream<Path> runtime = Files.list(root.resolve("runtime"))) {
      runtime.forEach(modules::add);
    }
    List<Path> sources = new ArrayList<>();
    for (Path module : modules) {
      Path folder = module.resolve("src/main/java");
      if (Files.isDirectory(folder)) {
        try (Stream<Path> files = Files.walk(folder)) {
          files.filter(Files::isRegularFile).forEach(sources::add);
        }
      }
    }
    return sources.stream();
  }

  @Test
  void theLibraryIsLayered() {
    for (int layer = 0; layer < STDLIB_FROM_LOW_TO_HIGH.size() - 1; layer++) {
      forbid(new String[] {stdlibFrom(layer)[0]}, stdlibFrom(layer + 1));
    }
  }

  @Test
  void grammarAndLibraryKnowNothingOfEachOtherOrOfTheRuntime() {
    String[] grammar = {"dev.mom.syntax.."};
    forbid(grammar, stdlibFrom(0));
    forbid(grammar, RUNTIME);
    forbid(stdlibFrom(0), grammar);
    forbid(stdlibFrom(0), RUNTIME);
  }

  @Test
  void theCommandUsesOnlyThePublicApi() {
    String[] command = {"dev.mom.cli..", "dev.mom.report..", "dev.mom.setting", "dev.mom.sweep"};
    forbid(command, "dev.mom.engine..", "dev.mom.syntax..");
    forbid(command, stdlibFrom(0));
  }

  /** A fault in code that both used could make a wrong proof pass. */
  @Test
  void theCertificateSolverAndCheckerShareNoCode() {
    isolate("dev.mom.certificate.sdp", "org.ejml..");
    isolate("dev.mom.certificate.solver", "org.ejml..", "dev.mom.certificate.sdp");
    isolate("dev.mom.certificate.exact");
    isolate("dev.mom.certificate.check..", "dev.mom.certificate.exact");
  }

  private static void isolate(String part, String... used) {
    classes()
        .that()
        .resideInAPackage(part)
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(part, "dev.mom.work", "java..", "org.jspecify..")
                .or(resideInAnyPackage(used)))
        .check(MOM);
  }

  /** Work under a budget of its own would escape the run's time limit and its cancellation. */
  @Test
  void onlyEntryPointsMakeAnUnlimitedBudget() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.mom", "dev.mom.work")
        .should()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "it is Budget.unlimited",
                access ->
                    access.getTargetOwner().getName().equals("dev.mom.work.Budget")
                        && access.getName().equals("unlimited")))
        .check(MOM);
  }

  @Test
  void librariesStayWhereTheyBelong() {
    confine("dev.mom.syntax..", "org.antlr..", "dev.mom.syntax.generated..");
    confine("dev.mom.polyglot..", "com.oracle.truffle..", "org.graalvm..");
    confine(
        "dev.mom.report.chart",
        "java.awt..",
        "javax.imageio..",
        "org.apache.fontbox..",
        "org.apache.pdfbox..");
    confine("dev.mom.cli..", "org.apache.commons.cli..", "org.jline..");
    confine("dev.mom.spark", "org.apache.spark..", "scala..");
    confine("dev.mom.cli.lsp", "org.eclipse.lsp4j..");
  }
}
