package io.esqlfed.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final DescribedPredicate<JavaClass> DOCUMENTED_SPARK =
      resideInAnyPackage(
              "org.apache.spark.api.java..",
              "org.apache.spark.sql",
              "org.apache.spark.sql.connector..",
              "org.apache.spark.sql.sources",
              "org.apache.spark.sql.types",
              "org.apache.spark.sql.util",
              "org.apache.spark.sql.vectorized")
          .or(
              nameMatching(
                  ".*\\.(SparkConf|SparkContext|SparkThrowable|TaskContext|AccumulatorV2"
                      + "|CollectionAccumulator)"));

  /** Not public by their packages, but no connector can do without them or arrays of them. */
  private static final DescribedPredicate<JavaClass> IN_CONNECTOR_SIGNATURES =
      nameMatching(".*\\.(InternalRow|UTF8String);?")
          .or(nameMatching(".*\\.analysis\\.(NoSuch|NonEmpty|\\w+AlreadyExists)\\w*Exception"))
          .forSubtype();

  private static JavaClasses product;

  @BeforeAll
  static void importClasses() {
    // The rules need only the names of other libraries' classes, and Spark's are slow to import.
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    product = new ClassFileImporter().importPath("target/classes");
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("io.(**)").should().beFreeOfCycles().check(product);
  }

  @Test
  void theConnectorKnowsNeitherCatalogNorConsole() {
    noClasses()
        .that()
        .resideOutsideOfPackages("io.esqlfed.catalog..", "io.esqlfed.console..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.esqlfed.catalog..", "io.esqlfed.console..")
        .check(product);
  }

  @Test
  void theCatalogDoesNotKnowTheConsole() {
    noClasses()
        .that()
        .resideInAPackage("io.esqlfed.catalog..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.esqlfed.console..")
        .check(product);
  }

  @Test
  void sparksOwnClassesStayInOnePackage() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.esqlfed.spark.internal")
        .should()
        .dependOnClassesThat(
            resideInAPackage("org.apache.spark..")
                .and(DescribedPredicate.not(DOCUMENTED_SPARK.or(IN_CONNECTOR_SIGNATURES))))
        .because("vendors change them")
        .check(product);
  }

  @Test
  void nothingUsesAScalaSeq() {
    noClasses()
        .should()
        .callCodeUnitWhere(
            DescribedPredicate.describe(
                "a Seq is taken or returned",
                call ->
                    Stream.concat(
                            call.getTarget().getRawParameterTypes().stream(),
                            Stream.of(call.getTarget().getRawReturnType()))
                        .anyMatch(type -> type.getName().equals("scala.collection.Seq"))))
        .because("it is another class in Scala 2.13")
        .check(product);
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(product.stream().map(JavaClass::getPackage).distinct())
        .isNotEmpty()
        .allMatch(each -> each.isAnnotatedWith(NullMarked.class));
  }
}
