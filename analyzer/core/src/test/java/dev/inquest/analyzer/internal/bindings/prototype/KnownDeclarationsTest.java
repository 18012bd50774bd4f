package dev.inquest.analyzer.internal.bindings.prototype;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.analyzer.internal.bindings.model.Declaration;
import dev.inquest.binary.internal.convention.Leaf;
import dev.inquest.binary.internal.convention.Structs;
import dev.inquest.binary.internal.convention.ValueClass;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the built-in table to the system's real headers. */
class KnownDeclarationsTest {
  @ParameterizedTest
  @CsvSource({"c, stdio.h", "z, zlib.h", "sqlite3, sqlite3.h"})
  void everyFunctionAgreesWithItsHeader(String name, String header) throws HeaderTypes.Failure {
    Needs.program("cc");
    Needs.that(Files.exists(Path.of("/usr/include", header)), header);
    StandardLibrary library = StandardLibrary.named(name);
    KnownDeclarations known = library.declarations();
    HeaderTypes headers = HeaderTypes.ofSystem(library.headers(), known.functions());

    assertThat(known.functions()).hasSizeGreaterThan(30);
    for (String function : known.functions()) {
      Declaration real = headers.declaration(function);
      assertThat(real).as(function).isNotNull();
      assertAlike(known.declaration(function).type(), real.type(), function);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "c, c",
    "libc.so.6, c",
    "/lib64/libc-2.17.so, c",
    "/lib/libc.musl-x86_64.so.1, c",
    "/usr/lib/libz.so.1.2.13, z",
    "libsqlite3.0.dylib, sqlite3",
    "C:\\bin\\zlib1.dll, zlib1",
    "library, library"
  })
  void aLibraryIsKnownByItsStem(String file, String stem) {
    assertThat(LibraryNames.stem(file)).isEqualTo(stem);
  }

  /** The table may leave a struct opaque, and may keep a function pointer as a plain one. */
  private static void assertAlike(CType known, CType real, String where) {
    if (known.resolved() instanceof CType.FunctionType function) {
      CType.FunctionType other = (CType.FunctionType) real.resolved();
      assertThat(function.variadic()).as(where).isEqualTo(other.variadic());
      assertThat(function.parameters()).as(where).hasSameSizeAs(other.parameters());
      assertAlike(function.result(), other.result(), where + " result");
      for (int i = 0; i < function.parameters().size(); i++) {
        assertAlike(
            function.parameters().get(i).type(),
            other.parameters().get(i).type(),
            where + " #" + i);
      }
    } else if (Structs.pointee(known) != null) {
      assertThat(Structs.pointee(real)).as(where).isNotNull();
      assertThat(Structs.pointee(known) instanceof CType.Const)
          .as(where + " const")
          .isEqualTo(Structs.pointee(real) instanceof CType.Const);
      assertAlike(Structs.pointee(known), Structs.pointee(real), where + " pointee");
    } else if (ValueClass.of(known) != ValueClass.AGGREGATE || known.size() > 0) {
      assertThat(shape(known)).as(where).isEqualTo(shape(real));
    }
  }

  /** glibc overlays some members with a padding word, so the first at each offset counts. */
  private static List<String> shape(CType type) {
    Map<Long, String> members = new TreeMap<>();
    Leaf.flatten(type)
        .forEach(
            leaf ->
                members.putIfAbsent(
                    leaf.offset(),
                    leaf.path() + "@" + leaf.offset() + " " + leaf.valueClass() + leaf.size()));
    return Stream.concat(Stream.of("size " + type.size()), members.values().stream()).toList();
  }
}
