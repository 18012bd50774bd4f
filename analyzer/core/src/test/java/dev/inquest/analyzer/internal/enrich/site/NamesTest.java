package dev.inquest.analyzer.internal.enrich.site;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
  @ParameterizedTest
  @CsvSource({
    "librocksdbjni6213022440521842836.jnilib, rocksdbjni",
    "sqlite-3.45.1.0-0f3a9c1e-abcd-4def-8abc-1234567890ab-libsqlitejdbc.so, sqlite-libsqlitejdbc",
    "libzstd-jni-1.5.6-4123456789012.so, zstd-jni",
    "jna1538475758625816562.tmp, jna",
    "libc-2.31.so, c",
    "libstdc++.so.6.0.30, stdc++",
    "KERNELBASE.dll, kernelbase"
  })
  void findsALibrarysStem(String file, String stem) {
    assertThat(Names.module(file)).isEqualTo(stem);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bool Table<Config, (FLAGS)10>::get<Lookup>(Thread*, Lookup&) const | Table::get
          _ZN7rocksdb6DBImpl3GetEv                                           | rocksdb::DBImpl::Get
          newEntry.isra.4                                                    | newEntry
          _platform_memmove$VARIANT$Haswell                                  | _platform_memmove
          (anonymous namespace)::flush(int) [clone .cold]                    | flush
          app::parse::h0123456789abcdef                                      | app::parse
          operator new(unsigned long)                                        | operator_new
          -[NSView setFrame:]                                                | -[NSView setFrame:]
          """)
  void findsAFunctionsName(String symbol, String name) {
    assertThat(Names.function(symbol)).isEqualTo(name);
  }

  @Test
  void dropsTheNumbersOfLambdas() {
    assertThat(Names.method("a.Main.lambda$run$3")).isEqualTo("a.Main.lambda$run");
    assertThat(Names.method("a.Db.write0")).isEqualTo("a.Db.write0");
  }
}
