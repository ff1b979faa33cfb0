package io.esqlfed.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.esqlfed.dataset.Settings;
import io.esqlfed.setting.Format;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.classification.InterfaceAudience;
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

  /** These classes are in internal packages, but every connector needs them or arrays of them. */
  private static final DescribedPredicate<JavaClass> IN_CONNECTOR_SIGNATURES =
      nameMatching(".*\\.(InternalRow|UTF8String);?")
          .or(nameMatching(".*\\.analysis\\.(NoSuch|NonEmpty|\\w+AlreadyExists)\\w*Exception"))
          .forSubtype();

  /** Each of these, with the packages inside it, may depend only on those before it. */
  private static final List<String> LAYERS =
      List.of(
          "spark.internal",
          "bytes",
          "compression",
          "setting",
          "time",
          "filter",
          "storage",
          "schema",
          "discovery",
          "partition",
          "dataset",
          "format",
          "read",
          "metadata",
          "index",
          "plan",
          "indexing",
          "stream",
          "spark",
          "catalog",
          "console");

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
  void eachLayerDependsOnlyOnThoseBeforeIt() {
    assertThat(dependencies())
        .filteredOn(each -> each.getTargetClass().getPackageName().startsWith("io.esqlfed"))
        .filteredOn(each -> layerOf(each.getTargetClass()) > layerOf(each.getOriginClass()))
        .isEmpty();
  }

  @Test
  void nothingOutsideAFormatKnowsWhichFormatItIs() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.esqlfed.format..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "..format.csv..", "..format.lines..", "..format.ndjson..", "..format.parquet..")
                // An index is stored as Parquet, whatever the format of its dataset.
                .and(DescribedPredicate.not(resideInAPackage("..format.parquet.table"))))
        .check(product);
    noClasses()
        .that()
        .doNotBelongToAnyOf(Format.class, Settings.class)
        .should()
        .accessFieldWhere(
            DescribedPredicate.describe(
                "it is a constant of Format",
                access ->
                    access.getTarget().getRawType().isEquivalentTo(Format.class)
                        && access.getTargetOwner().isEquivalentTo(Format.class)))
        .check(product);
  }

  @Test
  void sparkStaysOutOfThePackagesThatNeedNoneOfIt() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..bytes",
            "..compression",
            "..setting",
            "..time",
            "..storage..",
            "..discovery",
            "..dataset",
            "..metadata",
            "..catalog.store",
            "..catalog.source")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.spark..")
        .check(product);
  }

  @Test
  void planningAndReadingKnowOnlySparksTypesAndVectors() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..filter",
            "..schema",
            "..partition",
            "..format..",
            "..read",
            "io.esqlfed.index",
            "..indexing",
            "..plan",
            "io.esqlfed.stream")
        .should()
        .dependOnClassesThat(
            resideInAPackage("org.apache.spark..")
                .and(
                    DescribedPredicate.not(
                        resideInAnyPackage("..sql.types", "..sql.vectorized", "..unsafe.types"))))
        .check(product);
  }

  @Test
  void hadoopsPrivateClassesStayWithItsFileSystems() {
    assertThat(dependencies())
        .filteredOn(each -> each.getTargetClass().getName().startsWith("org.apache.hadoop."))
        .filteredOn(
            each ->
                !each.getTargetClass()
                    .reflect()
                    .isAnnotationPresent(InterfaceAudience.Public.class))
        .extracting(each -> each.getOriginClass().getPackageName())
        .isNotEmpty()
        .isSubsetOf("io.esqlfed.storage.hadoop", "io.esqlfed.storage.s3");
  }

  @Test
  void parquetsClassesStayInItsFormatAndItsShadedOnesInOneClass() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.esqlfed.format.parquet..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.parquet..")
        .check(product);
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.footer\\.Thrift(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("shaded..")
        .because("vendors shade them differently")
        .check(product);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(product.stream().map(JavaClass::getSimpleName))
        .filteredOn(name -> !name.isEmpty() && !name.equals("package-info"))
        .doesNotHaveDuplicates();
  }

  private static Stream<Dependency> dependencies() {
    return product.stream().flatMap(each -> each.getDirectDependenciesFromSelf().stream());
  }

  /** The root package comes before every layer, and a package in no layer fails the test. */
  private static int layerOf(JavaClass type) {
    String name = type.getPackageName() + ".";
    return name.equals("io.esqlfed.")
        ? -1
        : IntStream.range(0, LAYERS.size())
            .filter(layer -> name.startsWith("io.esqlfed." + LAYERS.get(layer) + "."))
            .findFirst()
            .orElseThrow();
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
