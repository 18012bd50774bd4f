package dev.inquest.analyzer.internal.enrich.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.analyzer.internal.evidence.AddressClass;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BareAddressTest {
  @ParameterizedTest
  @CsvSource({
    "0, NULL,",
    "ffff, NEAR_NULL,",
    "6c616e7265746e49, TEXT, Internal",
    "6f6c6c6568, TEXT, hello",
    "b4616e7265746e49, TEXT, Interna",
    "6c616e7265746e89, TEXT, nternal",
    "006c006c00650048, TEXT, Hell",
    "043204380440041f, TEXT, Прив",
    "21659fc3b6c37267, TEXT, größe!",
    "aae8ac9ce6a597e6, TEXT, 日本",
    "4141414141414141, TEXT, AAAAAAAA",
    "5a5a5a5a5a5a5a5a, POISON,",
    "5555555555555565, POISON,",
    "feeefeeefeeefeee, POISON,",
    "deadbeef, POISON,",
    "9393939393939393, POISON,",
    "ffffffff9c01a2b0, TRUNCATED_32,",
    "fffffffffffffff4, UNKNOWN,",
    "0123f00d8badc0d0, NON_CANONICAL_OTHER,",
    "00007f9bd161d3fc, UNKNOWN,",
    "0000556172646e30, UNKNOWN,"
  })
  void classesAValue(String hex, AddressClass expected, String text) {
    BareAddress address = BareAddress.of(Long.parseUnsignedLong(hex, 16));

    assertThat(address.addressClass()).isEqualTo(expected);
    assertThat(address.text()).isEqualTo(text);
  }

  @Test
  void notesAFlippedBitOnlyInWhatWouldBeAPointer() {
    assertThat(BareAddress.of(0x0200_7f7c_4a43_8990L).flippedBit()).isEqualTo(57);
    assertThat(BareAddress.of(0x0000_ffff_0000_0000L).flippedBit()).isNull();
  }

  @Test
  void almostNoRandomValueIsCalledText() {
    long text =
        new Random(1).longs(100_000).filter(value -> BareAddress.of(value).text() != null).count();

    assertThat(text).isLessThan(300);
  }
}
