package dev.inquest.binary.internal.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.inquest.binary.internal.Toolchain;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.open.Binaries;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutComparisonTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int a; int b;                | int a; int b; void *more;          | more
      int a; int b;                | int b; int a;                      | b a
      int a; int b;                | int a; float b;                    | b
      int a; int b;                | int a; long b;                     | b
      char a; long b;              | char a; char flag; long b;         | flag
      int a : 3; int b : 4;        | int a : 4; int b : 4;              | a b
      int a; char b[8];            | int a; char b[12];                 | b
      int a; struct { int b, c; }; | int a; struct { int c, b; };       | c b
      """)
  void namesTheMembersThatDiffer(String older, String newer, String members) {
    assertThat(compareStructs(older, newer))
        .singleElement()
        .satisfies(
            mismatch -> {
              assertThat(
                      mismatch.diff().rows().stream()
                          .filter(LayoutDiff.Row::differs)
                          .map(LayoutDiff.Row::name))
                  .containsExactly(members.split(" "));
              assertThat(mismatch.meetings())
                  .extracting(Meeting::kind, Meeting::function)
                  .containsExactly(tuple(Meeting.Kind.CALLED, "take"));
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int a; int b;             | int a; unsigned renamed;
      long a; char reserved[8]; | long a; int used; char reserved[4];
      int a; union { long b; }; | int a; union { long b; char c; };
      """)
  void acceptsChangesThatKeepTheLayout(String older, String newer) {
    assertThat(compareStructs(older, newer)).isEmpty();
  }

  @Test
  void privateTypesMayShareAName() {
    assertThat(
            compare(
                side(
                    "list.c",
                    "struct node { struct node *next; int value; };\nstatic struct node head;\nvoid *list(void) { return &head; }"),
                side(
                    "tree.c",
                    "struct node { struct node *next, *up; int value; };\nstatic struct node root;\nvoid *tree(void) { return &root; }")))
        .isEmpty();
  }

  @Test
  void leadsWithTheSharedDeleterAndFoldsTheTypesThatContainTheCause() {
    String header =
        """
        struct Aside { int a; MORE };
        struct Cell { const char *kind; MORE };
        struct Error : Cell { long tag; };
        inline void delete_error(void *object) { Error *error = static_cast<Error *>(object); error->tag = 0; }
        extern "C" void *NAME() { static Aside aside; aside.a = 1; return reinterpret_cast<void *>(delete_error); }
        """;
    List<LayoutMismatch> found =
        compare(
            side("old/errors.cc", header.replace("MORE", "").replace("NAME", "client")),
            side(
                "new/errors.cc",
                header.replace("MORE", "void *cause;").replace("NAME", "runtime")));

    assertThat(found).extracting(LayoutMismatch::name).containsExactly("Cell", "Aside");
    assertThat(found.get(0).containers())
        .extracting(it -> it.left().name())
        .containsExactly("Error");
    assertThat(found.get(0).meetings())
        .extracting(Meeting::kind, Meeting::function)
        .containsExactly(tuple(Meeting.Kind.SHARED_DELETER, "delete_error"));
    assertThat(found.get(1).meetings()).isEmpty();
  }

  @Test
  void twoCompilersAgreeOnTheStandardLibrary() {
    String source =
        "#include <map>\n#include <memory>\n#include <string>\nstd::map<int, std::string> names;\nstd::shared_ptr<int> shared = std::make_shared<int>();\n";
    Path clang =
        new Toolchain(folder)
            .build(
                "clang.so",
                "clang++ -g -fstandalone-debug -std=c++17 -shared -fPIC",
                "use.cc",
                source);
    Binary binary = Binaries.open(clang);
    LayoutComparison comparison =
        LayoutComparison.of(side("use.cc", source), new Side("clang", binary, binary.debugInfo()));

    assertThat(comparison.compared()).isGreaterThan(30);
    assertThat(comparison.mismatches()).extracting(LayoutMismatch::name).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      int f(int n, ...)    | only the call is variadic
      int f(int n)         | it takes 2 arguments and is given 1
      int f(int n, int m)  | argument 2 is passed as int and read as double
      long f(int n, double m) | its result is int and is read as long int
      void f(unsigned n, double m) |
      """)
  void comparesCallsWithDefinitions(String declaration, String difference) {
    String arguments = declaration.contains(" m)") ? "1, 2" : "1";
    Side caller =
        side("caller.c", declaration + ";\nint call(void) { f(" + arguments + "); return 0; }");
    Side callee = side("callee.c", "int f(int n, double m) { return n + m; }");

    assertThat(SignatureMismatch.between(caller, callee))
        .extracting(SignatureMismatch::detail)
        .isEqualTo(Stream.ofNullable(difference).toList());
  }

  @Test
  void symbolsAloneShowVirtualTablesAndParameters() {
    Binary client =
        side(
                "client.cc",
                "struct S { virtual void a() {} }; S s; void put(int); void use() { put(1); }")
            .binary();
    Binary runtime =
        side(
                "runtime.cc",
                "struct S { virtual void a() {} virtual void b() {} }; S t; void put(long) {}")
            .binary();

    assertThat(SymbolMismatch.sizes(client, runtime))
        .extracting(it -> it.wanted().name())
        .containsExactly("_ZTV1S");
    assertThat(SymbolMismatch.parameters(client, runtime, name -> false))
        .extracting(it -> it.offered().name())
        .containsExactly("_Z3putl");
  }

  private List<LayoutMismatch> compareStructs(String older, String newer) {
    return compare(
        side(
            "client.c",
            "struct s { "
                + older
                + " };\nint take(struct s *);\nint give(void) { struct s s = {0}; return take(&s); }"),
        side("runtime.c", "struct s { " + newer + " };\nint take(struct s *s) { return s->a; }"));
  }

  private static List<LayoutMismatch> compare(Side left, Side right) {
    return LayoutComparison.of(left, right).mismatches();
  }

  private Side side(String file, String source) {
    Binary binary = Binaries.open(new Toolchain(folder).library(file, "-O1", source));
    return new Side(file, binary, binary.debugInfo());
  }
}
