package dev.inquest.acceptance.bindings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.Product;
import dev.inquest.acceptance.harness.Program;
import dev.inquest.analyzer.internal.bindings.BindingCheck;
import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Claim;
import dev.inquest.analyzer.internal.evidence.Unreadable;
import dev.inquest.analyzer.internal.finding.Exhibit;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.binary.internal.convention.Target;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** JNA interfaces and structures against prototypes, from class files alone. */
class JnaCheckTest {
  @TempDir Path work;

  @Test
  void findsEachMistakeInASignature() throws IOException {
    BindingCheck.Result result =
        Checks.jna(
            work,
            """
            @Structure.FieldOrder({"x", "y", "z"})
            class Point extends Structure {
              public long x, y, z;
              public static class ByValue extends Point implements Structure.ByValue {}
            }
            interface Visit extends Callback { void visit(int node); }
            int cut();
            void cut_out(IntByReference out);
            void missing(int a);
            void extra(int a, int b);
            void floating(double a);
            void narrow(int size);
            boolean flag();
            void wants_value(Point p);
            void wants_pointer(Point.ByValue p);
            void returns_struct();
            void swapped(int size, String name);
            void wide_text(String text);
            void short_out(IntByReference out);
            void walk(Visit visit);
            void dots(int a, Object... rest);
            void no_dots(String format, int value);
            void absent();
            """,
            """
            struct point { long x, y, z; };
            void *cut(void) { return 0; }
            void cut_out(void **out) {}
            void missing(int a, int b) {}
            void extra(int a) {}
            void floating(float a) {}
            void narrow(size_t size) {}
            bool flag(void) { return 0; }
            void wants_value(struct point p) {}
            void wants_pointer(struct point *p) {}
            struct point returns_struct(void) { return (struct point){0}; }
            void swapped(const char *name, int size) {}
            void wide_text(const wchar_t *text) {}
            void short_out(int64_t *out) {}
            void walk(void (*visit)(void *node)) {}
            void dots(int a, int b) {}
            void no_dots(const char *format, ...) {}
            """,
            null);

    assertThat(result.notCompared()).isEmpty();
    assertThat(Checks.found(result))
        .containsExactlyInAnyOrder(
            "pointer-truncation cut",
            "pointer-truncation cut_out",
            "pointer-truncation walk",
            "wrong-signature missing",
            "wrong-signature extra",
            "wrong-signature floating",
            "wrong-signature narrow",
            "wrong-signature flag",
            "wrong-signature wants_value",
            "wrong-signature wants_pointer",
            "wrong-signature returns_struct",
            "wrong-signature swapped",
            "wrong-signature wide_text",
            "wrong-signature short_out",
            "variadic-mismatch dots",
            "variadic-mismatch no_dots",
            "missing-export absent");
  }

  @Test
  void findsEachMistakeInALayout() throws IOException {
    BindingCheck.Result result =
        Checks.jna(
            work,
            """
            @Structure.FieldOrder({"height", "width"})
            class Order extends Structure { public int width, height; }
            @Structure.FieldOrder({"a", "b", "n"})
            class Flags extends Structure { public boolean a, b; public int n; }
            @Structure.FieldOrder({"tag", "value"})
            class Unpacked extends Structure { public byte tag; public long value; }
            class Short extends Structure {
              public int width;
              protected List<String> getFieldOrder() { return Arrays.asList("width"); }
            }
            @Structure.FieldOrder({"width", "height"})
            class Size extends Structure { public int width, height; }
            @Structure.FieldOrder({"size", "id"})
            class Inline extends Structure { public Size size; public int id; }
            void order(Order p);
            void flags(Flags p);
            void packed(Unpacked p);
            void small(Short p);
            void nested(Inline p);
            """,
            """
            struct size { int width, height; };
            struct flags { bool a, b; int n; };
            struct __attribute__((packed)) wire { char tag; int64_t value; };
            struct view { struct size *size; int id; };
            void order(struct size *p) {}
            void flags(struct flags *p) {}
            void packed(struct wire *p) {}
            void small(struct size *p) {}
            void nested(struct view *p) {}
            """,
            null);

    assertThat(result.notCompared()).isEmpty();
    assertThat(Checks.found(result))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of("Order", "Flags", "Unpacked", "Short", "Inline")
                .map(name -> "struct-layout-mismatch " + name)
                .toList());
  }

  @ParameterizedTest
  @EnumSource(Target.class)
  void aPortableBindingIsCleanOnEveryTarget(Target target) throws IOException {
    BindingCheck.Result result =
        Checks.jna(
            work,
            """
            class Size extends IntegerType { public Size() { super(Native.SIZE_T_SIZE, 0, true); } }
            class Handle extends PointerType {}
            class Number extends Union { public int small; public double large; }
            @Structure.FieldOrder({"tag", "value"})
            class Wire extends Structure {
              public byte tag; public long value;
              public Wire() { super(ALIGN_NONE); }
            }
            @Structure.FieldOrder({"count", "name", "number", "next", "bits"})
            class Node extends Structure {
              public static class ByReference extends Node implements Structure.ByReference {}
              public NativeLong count; public byte[] name = new byte[12];
              public Number number; public Node.ByReference next; public int bits;
            }
            interface Visit extends Callback { int visit(Node node, Pointer context); }
            Handle open_list(String name, WString title, Size size, NativeLongByReference out);
            void walk(Handle list, Node first, Visit visit, Wire wire);
            int report(byte[] out, long total, String format, Object... values);
            byte is_empty(PointerByReference list, int[] counts);
            """,
            """
            struct list;
            struct __attribute__((packed)) wire { char tag; int64_t value; };
            struct node {
              long count; char name[12]; union { int small; double large; } number;
              struct node *next; unsigned red : 1, black : 1;
            };
            struct list *open_list(const char *name, const wchar_t *title, size_t size, long *out) { return 0; }
            void walk(struct list *list, struct node *first, int (*visit)(struct node *, void *), struct wire *wire) {}
            int report(char *out, int64_t total, const char *format, ...) { return 0; }
            bool is_empty(struct list **list, int *counts) { return 0; }
            """,
            target);

    assertThat(result.findings()).isEmpty();
    assertThat(result.notCompared()).isEmpty();
    assertThat(result.compared()).last().asString().contains("4 JNA functions", target.title());
  }

  @Test
  void whatWorksHereCanBreakOnAnotherTarget() throws IOException {
    BindingCheck.Result here =
        Checks.jna(
            work,
            """
            @Structure.FieldOrder({"from", "to"})
            class Range extends Structure { public long from, to; }
            long span(Range range);
            void many(long a, long b, long c, long d, long e, long f, long g, long h, int i, int j);
            """,
            """
            struct range { long from, to; };
            long span(struct range *range) { return 0; }
            typedef int64_t W;
            void many(W a, W b, W c, W d, W e, W f, W g, W h, char i, char j) {}
            """,
            Target.LINUX_X64);
    List<Path> library = List.of(work.resolve("libnative.so"));

    assertThat(here.findings()).isEmpty();
    assertThat(Checks.found(Checks.check(work, library, List.of(), Target.WINDOWS_X64)))
        .contains("struct-layout-mismatch Range", "wrong-signature span");
    assertThat(Checks.check(work, library, List.of(), Target.MACOS_ARM64).findings())
        .singleElement()
        .extracting(Finding::summary)
        .asString()
        .contains("argument 10 (j) is put in stack+4 and read from stack+1");
  }

  @Test
  void aStrippedLibraryIsNotPassedSilentlyAndItsHeaderStandsIn() throws IOException {
    Checks.jna(
        work,
        "int make(); void use(Pointer p);",
        "void *make(void) { return 0; } void use(void *p) {}",
        null);
    Finished.run(work, Needs.program("strip"), "libnative.so").succeeded();
    List<Path> library = List.of(work.resolve("libnative.so"));
    Path header =
        Files.writeString(
            work.resolve("api.h"), "#include <stddef.h>\nvoid *make(void);\nvoid use(void *p);\n");
    Path broken = Files.writeString(work.resolve("broken.h"), "#include <no/such/file.h>\n");

    BindingCheck.Result bare = Checks.check(work, library, List.of(), null);
    assertThat(bare.findings()).isEmpty();
    assertThat(bare.notCompared()).singleElement().asString().contains("make, use", "--header");

    BindingCheck.Result described = Checks.check(work, library, List.of(header), null);
    assertThat(described.notCompared()).isEmpty();
    assertThat(Checks.found(described)).containsExactly("pointer-truncation make");
    assertThat(described.findings().get(0).evidence())
        .extracting(Claim::source)
        .contains(new Citation(header.toString(), 2));

    assertThat(Checks.check(work, library, List.of(broken), null).notCompared())
        .anyMatch(each -> each.reason().contains("no/such/file.h"));
  }

  @Test
  void whatOnlyRunningCodeKnowsIsNamed() throws IOException {
    BindingCheck.Result result =
        Checks.jna(
            work,
            """
            class Sized extends Structure {
              public byte[] bytes;
              public Sized(int count) { bytes = new byte[count]; }
            }
            @Structure.FieldOrder({"flags", "only32"})
            class Portable extends Structure {
              public int flags, only32;
              protected List<String> getFieldOrder() { return super.getFieldOrder().subList(0, 1); }
            }
            void query(Portable portable);
            void fill(Sized sized);
            void pick(Thread.State state);
            """,
            "void query(void *p) {} void fill(void *p) {} void pick(int state) {}",
            null);

    assertThat(result.findings()).isEmpty();
    assertThat(result.notCompared())
        .extracting(Unreadable::source)
        .containsExactly("Main$Api.query", "Main$Api.fill", "Main$Api.pick");
  }

  @ParameterizedTest
  @CsvSource({
    "jna-calendar, struct-layout-mismatch CalendarFields",
    "jna-export, pointer-truncation gzopen"
  })
  void findsAProgramsMistakeAndNothingOnceItIsRepaired(String name, String mistake)
      throws IOException {
    Program.named(name, work.resolve("broken"));
    Program.named(name, work.resolve("repaired"), 17, true);

    assertThat(Checks.found(Checks.check(work.resolve("broken"), List.of(), List.of(), null)))
        .first()
        .isEqualTo(mistake);
    BindingCheck.Result repaired =
        Checks.check(work.resolve("repaired"), List.of(), List.of(), null);
    assertThat(repaired.findings()).isEmpty();
    assertThat(repaired.notCompared()).isEmpty();
  }

  @Test
  void aStructThatIsOnlySpelledDifferentlyIsClean() throws IOException {
    Program.named("jna-ranking", work);

    BindingCheck.Result result = Checks.check(work, List.of(), List.of(), null);

    assertThat(result.findings()).isEmpty();
    assertThat(result.notCompared()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"LINUX_X64", "MACOS_ARM64"})
  void inTheReferenceRuntimeOnlyTheVariadicBindingIsWrong(Target target) {
    Path built = Product.DEMO.resolve("native");
    Needs.that(Files.isDirectory(built), "a C++ compiler for the reference runtime");
    List<Path> libraries =
        List.of(built.resolve("kernels/libkernels.so"), built.resolve("runtime-0.1.11/libref.so"));

    BindingCheck.Result result =
        BindingCheck.run(
            new BindingCheck.Request(
                List.of(Product.DEMO.resolve("inquest-native-runtime.jar")),
                libraries,
                List.of(),
                List.of(),
                List.of(),
                target));

    assertThat(result.findings())
        .allMatch(finding -> finding.culprit().name().contains("VariadicKernels"));
    assertThat(Checks.found(result))
        .containsExactlyInAnyOrder("variadic-mismatch add_vectors", "variadic-mismatch resample");
    Finding addition =
        result.findings().stream()
            .filter(each -> each.summary().contains("add_vectors"))
            .findFirst()
            .orElseThrow();
    assertThat(addition.summary())
        .contains("Apple silicon", "argument 2 (a) is put in stack+0 and read from x1");
    assertThat(((Exhibit.Table) addition.exhibits().get(0)).rows().get(3).cells())
        .containsExactly(
            "4 (out)", "float *", "rcx -> rcx", "r9 -> r9", "x3 -> x3", "stack+16 -> x3");
  }

  @Test
  void readsDirectMappings() throws IOException {
    Program.named("jna-direct-getenv", work);

    assertThat(Checks.found(Checks.check(work, List.of(), List.of(), null)))
        .containsExactly("pointer-truncation getenv");
  }
}
