package dev.inquest.profiles.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileParserTest {
  private static final String START = "inquest-profile 1\n";

  @Test
  void readsVersionOne() throws Exception {
    Profile profile = ProfileParser.parse("golden", golden());

    assertThat(profile.library()).isEqualTo("Example Store");
    assertThat(profile.subjects())
        .containsExactly(
            new Subject.ObjectType("store", false, false),
            new Subject.ObjectType("cursor", false, false),
            new Subject.ObjectType("block", false, false),
            new Subject.ObjectType("failure", true, true),
            new Subject.Counter("page", 2048, false),
            new Subject.Counter("book", 512, true));
    assertThat(describe(profile))
        .containsExactly(
            "store creates store_open *arg2 {}",
            "store releases store_close arg1 {}",
            "store uses store_release_locks arg1 {}",
            "cursor creates com.example.Store#cursor* result {OWNER=arg1}",
            "cursor borrows store_default_cursor result {OWNER=arg1}",
            "cursor keeps cursor_set_filter arg2 {OWNER=arg1}",
            "block creates store_calloc result {SIZE=arg2, COUNT=arg1}",
            "block creates store_realloc result {SIZE=arg2, REPLACES=arg1}",
            "failure creates failure_new result {KIND=arg1, MESSAGE=arg2, CAUSE=arg3}",
            "failure retains failure_ref arg1 {}",
            "failure raises failure_raise arg1 {}",
            "failure raises failure_raise_text null {KIND=arg1, MESSAGE=arg2}",
            "failure takes failure_take result {}",
            "failure releases failure_unref arg1 {}",
            "page allocates page_add result {OWNER=arg1, COUNT=arg2}",
            "page indexes page_write arg2 {COUNT=arg3}",
            "page returns book_destroy null {OWNER=arg1}",
            "page resets library_reset null {}",
            "book allocates book_create result {}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          creates f                          | 2 | needs an 'object' or 'counter' line
          object a;frees f                   | 3 | unknown word 'frees'
          object a;creates                   | 3 | needs the name of a call
          object a;creates owner=arg1        | 3 | is no call
          object a;creates com.Store.open    | 3 | write name or package.Class#name
          object a;releases f arg0           | 3 | 'arg0' is no operand
          object a;releases f result         | 3 | needs an argument
          object a;releases f arg1 arg2      | 3 | 'arg2' is a second
          object a;borrows f size=arg1       | 3 | has no detail 'size'; it takes owner
          object a;creates f size=arg1 size=arg2 | 3 | 'size' is given twice
          object a;retains f                 | 3 | marked 'counted'
          object a counted;raises f          | 3 | marked 'error'
          object a;keeps f arg2              | 3 | needs owner=
          object a;allocates f               | 3 | belongs under a 'counter' line
          counter c limit=4;creates f        | 3 | belongs under an 'object' line
          object a shared                    | 2 | not 'shared'
          object a;;# a comment;object a     | 5 | 'a' is declared twice
          counter c                          | 2 | needs limit=NUMBER
          counter c limit=99999999999999999999 | 2 | needs limit=NUMBER
          library A;library B                | 3 | describes one library
          """)
  void reportsAMistakeWithItsLine(String lines, int line, String words) {
    assertThatThrownBy(() -> ProfileParser.parse("my.profile", START + lines.replace(';', '\n')))
        .hasMessageStartingWith("my.profile:" + line + ": ")
        .hasMessageContaining(words);
  }

  @Test
  void refusesAnotherVersionOrNone() {
    assertThatThrownBy(() -> ProfileParser.parse("p", "inquest-profile 2"))
        .hasMessage("p:1: this Inquest reads version 1, not '2'");
    assertThatThrownBy(() -> ProfileParser.parse("p", "\nobject a"))
        .hasMessage("p:2: a profile starts with 'inquest-profile 1'");
    assertThatThrownBy(() -> ProfileParser.parse("p", "")).hasMessageStartingWith("p: is empty");
  }

  @Test
  void namesAFileThatIsMissingOrTooLarge(@TempDir Path folder) throws IOException {
    Path large = Files.write(folder.resolve("large"), new byte[ProfileParser.MAX_BYTES + 1]);

    assertThatThrownBy(() -> ProfileParser.read(folder.resolve("absent")))
        .hasMessageEndingWith("absent: no such file");
    assertThatThrownBy(() -> ProfileParser.read(large)).hasMessageEndingWith("at most 1 MiB");
    assertThatThrownBy(() -> ProfileParser.read(folder)).hasMessageContaining("cannot be read");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsWhatAWindowsEditorSaves(String encoding, @TempDir Path folder) throws Exception {
    String text = "\uFEFF" + golden().replace("\n", " \r\n").replace("  ", "\t");
    Path file = Files.write(folder.resolve("p"), text.getBytes(Charset.forName(encoding)));

    assertThat(ProfileParser.read(file).rules())
        .isEqualTo(ProfileParser.parse("p", golden()).rules());
  }

  @Test
  void theFirstProfileThatMentionsACallDecides() throws Exception {
    Profile first = ProfileParser.parse("a", START + "object a\nuses a.B#close\ncreates *_new");
    Profile second = ProfileParser.parse("b", START + "object b\nreleases close");
    Profiles both = new Profiles(List.of(first, second));

    assertThat(both.rulesFor("a.B", "close")).extracting(Rule::verb).containsExactly(Verb.USES);
    assertThat(both.rulesFor("a.C", "close")).extracting(Rule::verb).containsExactly(Verb.RELEASES);
    assertThat(both.rulesFor("a.B", "open")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "org.rocksdb.RocksDB, iterator, CREATES",
    "Main$Sqlite, sqlite3_close, RELEASES",
    "Main$C, setvbuf, KEEPS"
  })
  void shipsProfilesThatParse(String type, String method, Verb verb) {
    assertThat(ShippedProfiles.rulesFor(type, method)).extracting(Rule::verb).containsExactly(verb);
  }

  @Property(seed = "31", tries = 500)
  void aDamagedProfileIsReadOrRefusedAtOneOfItsLines(
      @ForAll @IntRange(max = 1500) int at,
      @ForAll @IntRange(max = 30) int cut,
      @ForAll String junk)
      throws IOException {
    String golden = golden();
    int start = at % golden.length();
    String text =
        golden.substring(0, start)
            + junk
            + golden.substring(Math.min(golden.length(), start + cut));
    try {
      assertThat(ProfileParser.parse("p", text).rules())
          .allMatch(rule -> rule.verb().counts() == rule.subject() instanceof Subject.Counter);
    } catch (ProfileException e) {
      assertThat((long) e.line()).isBetween(0L, text.lines().count());
      assertThat(e.getMessage()).doesNotContainPattern("\\p{Cntrl}").hasSizeLessThan(400);
    }
  }

  @Property(seed = "32", tries = 1000)
  void aPatternMatchesAsItsRegularExpressionDoes(
      @ForAll("words") String pattern, @ForAll("words") String name) {
    assertThat(CallPattern.glob(pattern, name.replace('*', 'a')))
        .isEqualTo(name.replace('*', 'a').matches(pattern.replace("*", ".*")));
  }

  @Provide
  Arbitrary<String> words() {
    return Arbitraries.strings().withChars("ab*").ofMaxLength(7);
  }

  private static List<String> describe(Profile profile) {
    return profile.rules().stream()
        .map(
            rule ->
                "%s %s %s %s %s"
                    .formatted(
                        rule.subject().name(),
                        rule.verb().word(),
                        rule.calls(),
                        rule.operand(),
                        rule.details()))
        .toList();
  }

  private static String golden() throws IOException {
    try (InputStream in = ProfileParserTest.class.getResourceAsStream("version-1.profile")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
