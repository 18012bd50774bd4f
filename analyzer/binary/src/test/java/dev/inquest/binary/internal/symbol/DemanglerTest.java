package dev.inquest.binary.internal.symbol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.binary.internal.Toolchain;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.Symbol;
import dev.inquest.binary.internal.open.Binaries;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemanglerTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      free | free
      parse.constprop.0.cold | parse
      _ZL14parse_quantityPKc | parse_quantity
      __ZN7rocksdb6DBIter4NextEv | rocksdb::DBIter::Next
      _ZNKSt6vectorIiSaIiEE2atEm | std::vector<>::at
      _ZN3net6SocketD2Ev | net::Socket::~Socket
      _ZN12_GLOBAL__N_14PoolILm16EEC1Ev | (anonymous namespace)::Pool<>::Pool
      _ZZN3app3runEiENKUlvE_clEv | app::run::{lambda}::operator()
      _ZN3app4nameB5cxx11Ev | app::name
      _ZThn16_N3net6Socket5closeEv | thunk to net::Socket::close
      _ZTVN3net6SocketE | vtable for net::Socket
      _ZdlPv | operator delete
      _ZN4core3ptr23drop_in_place$LT$u8$GT$17h0123456789abcdefE | core::ptr::drop_in_place<u8>
      _ZN99short | _ZN99short
      """)
  void givesTheQualifiedName(String symbol, String name) {
    assertThat(Demangler.name(symbol)).isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource({
    "St16invalid_argument, std::invalid_argument",
    "N3app5ErrorE, app::Error",
    "i, int",
    "8Overflow, Overflow"
  })
  void givesTheNameOfAType(String mangled, String name) {
    assertThat(Demangler.type(mangled)).isEqualTo(name);
  }

  @Test
  void dropsTemplateArgumentsOnlyFromLongNames() {
    assertThat(Demangler.brief("std::vector<int>::at")).isEqualTo("std::vector<int>::at");
    assertThat(Demangler.brief("std::map<" + "std::pair<int, long>, ".repeat(5) + "int>::at"))
        .isEqualTo("std::map<>::at");
  }

  @Test
  void agreesWithCxxfiltOnTheStandardLibrary() {
    Binary library =
        Binaries.open(Path.of(Toolchain.run("g++", "-print-file-name=libstdc++.so").strip()));
    List<String> symbols =
        library.symbols().exported().stream()
            .filter(Symbol::function)
            .map(Symbol::name)
            .filter(it -> it.startsWith("_ZN"))
            .toList();
    List<String> expected =
        Toolchain.run(List.of("c++filt", "--no-params"), String.join("\n", symbols))
            .lines()
            .toList();
    int understood = 0;
    for (int i = 0; i < symbols.size(); i++) {
      String name = Demangler.name(symbols.get(i));
      if (!name.equals(symbols.get(i))) {
        assertThat(withoutArguments(name))
            .as(symbols.get(i))
            .isEqualTo(withoutArguments(expected.get(i)));
        understood++;
      }
    }
    assertThat(understood).isGreaterThan(symbols.size() * 99 / 100);
  }

  @Property(seed = "7", tries = 3000)
  void anyTextGivesSomeName(@ForAll long seed) {
    String alphabet = "NEILZSTUlt_12abDCX$";
    String symbol =
        new Random(seed)
            .ints(24, 0, alphabet.length())
            .mapToObj(i -> alphabet.substring(i, i + 1))
            .collect(Collectors.joining("", "_ZN1a", ""));

    assertThat(Demangler.name(symbol)).isNotEmpty();
  }

  private static String withoutArguments(String name) {
    String plain =
        name.replaceAll("\\[abi:\\w+]", "")
            .replace("operator<", "operator(")
            .replace("operator>", "operator)");
    for (String last = ""; !plain.equals(last); ) {
      last = plain;
      plain = plain.replaceAll(" ?<[^<>]*>", "");
    }
    return plain;
  }
}
