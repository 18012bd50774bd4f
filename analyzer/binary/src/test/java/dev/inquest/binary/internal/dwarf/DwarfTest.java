package dev.inquest.binary.internal.dwarf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.inquest.binary.internal.Toolchain;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.DebugInfo;
import dev.inquest.binary.internal.model.Layout;
import dev.inquest.binary.internal.model.Prototype;
import dev.inquest.binary.internal.model.SourceFrame;
import dev.inquest.binary.internal.model.Symbol;
import dev.inquest.binary.internal.open.Binaries;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same source must read the same from every compiler, DWARF version and container. */
class DwarfTest {
  private static final String C =
      """
      typedef struct { char tag; _Alignas(8) double value; } pair_t;
      struct packet {
        unsigned kind : 3, urgent : 1;
        unsigned long long length : 40;
        union { int code; float ratio; };
        pair_t pairs[2][3];
        int (*done)(struct packet *, ...);
        int (*legacy)();
        char rest[];
      };
      int table[2048];
      long send_all(const struct packet *packet, const char *format, ...) { return packet->code + *format; }
      """;

  private static final String CPP =
      """
      namespace net {
      struct Base { virtual ~Base(); int id; static int count; };
      Base::~Base() {}
      class Socket : public Base {
       public:
        struct Options { bool linger; long timeout; };
        int poll(int *at);
        Options options;
      };
      __attribute__((always_inline)) inline int peek(int *at) {
        return *static_cast<volatile int *>(at);
      }
      int Socket::poll(int *at) {
        return peek(at) + id;
      }
      Socket *open() { return new Socket; }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gcc -gdwarf-4 -shared",
        "gcc -gdwarf-5 -shared -gz",
        "gcc -gdwarf-5 -c -gz",
        "gcc -gdwarf-4 -c -m32",
        "gcc -gdwarf-4 -shared -gz=zlib-gnu",
        "gcc -gdwarf-5 -shared -gdwarf64",
        "gcc -g -shared -O2 -flto",
        "clang -gdwarf-4 -shared -gz",
        "clang -gdwarf-5 -shared",
        "clang -gdwarf-5 -c --target=aarch64-linux-gnu",
        "clang -gdwarf-4 -c --target=aarch64_be-linux-gnu"
      })
  void readsLayoutsAndPrototypes(String command) {
    DebugInfo info =
        Toolchain.debugInfo(new Toolchain(folder).build("out", command + " -fPIC", "packet.c", C));
    int word = command.contains("-m32") ? 4 : 8;

    Layout packet = info.layouts("packet").get(0);
    assertThat(packet.members())
        .extracting(Layout.Member::name, Layout.Member::bitOffset, Layout.Member::bitSize)
        .containsExactly(
            tuple("kind", 0L, 3),
            tuple("urgent", 3L, 1),
            tuple("length", 4L, 40),
            tuple("", 64L, 0),
            tuple("pairs", 128L, 0),
            tuple("done", 896L, 0),
            tuple("legacy", 896L + 8 * word, 0),
            tuple("rest", 896L + 16 * word, 0));
    assertThat(packet.size()).isEqualTo(112 + 2 * word);
    assertThat(packet.declared()).hasToString("packet.c:2");
    assertThat(info.layouts("pair_t")).extracting(Layout::size).containsExactly(16L);
    assertThat(packet.members().get(5).type().name()).isEqualTo("int (*)(packet *, ...)");
    assertThat(packet.members().get(6).type().pointedFunction().variadic()).isFalse();
    assertThat(info.variable("table").type().name()).isEqualTo("int[2048]");
    Prototype send = info.prototype("send_all");
    assertThat(send.toString())
        .matches("long( int)? send_all\\(const packet \\*, const char \\*, \\.\\.\\.\\)");
    assertThat(send.declared()).hasToString("packet.c:12");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g++ -gdwarf-4",
        "g++ -gdwarf-5 -ffunction-sections",
        "g++ -gdwarf-4 -fdebug-types-section",
        "g++ -gdwarf-5 -fdebug-types-section",
        "clang++ -gdwarf-4",
        "clang++ -gdwarf-5 -ffunction-sections",
        "clang++ -gdwarf-5 -fdebug-types-section"
      })
  void readsClassesAndInlinedFrames(String command) {
    Binary binary =
        Binaries.open(
            new Toolchain(folder).build("out", command + " -O2 -shared -fPIC", "socket.cc", CPP));
    DebugInfo info = binary.debugInfo();
    Symbol poll = binary.symbols().exported("_ZN3net6Socket4pollEPi");

    assertThat(info.layouts("net::Socket").get(0).members())
        .extracting(Layout.Member::name, Layout.Member::offset, Layout.Member::base)
        .containsExactly(tuple("net::Base", 0L, true), tuple("options", 16L, false));
    assertThat(info.layouts("net::Base").get(0).members()).hasSize(2);
    assertThat(info.layouts("net::Socket::Options")).extracting(Layout::size).containsExactly(16L);
    assertThat(
            LongStream.range(0, poll.size())
                .mapToObj(i -> describe(info.framesAt(poll.address() + i))))
        .contains("net::peek socket.cc:11, net::Socket::poll socket.cc:14");
    assertThat(info.variablesIn(poll.address()))
        .extracting(it -> it.type().resolved().name())
        .contains("net::Socket *", "int *");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-g1", "-gsplit-dwarf"})
  void lineTablesAloneGiveLinesButNoPrototypes(String flag) {
    Binary binary = Binaries.open(new Toolchain(folder).library("packet.c", flag, C));
    DebugInfo info = binary.debugInfo();

    assertThat(info.describesTypes()).isFalse();
    assertThat(info.prototype("send_all")).isNull();
    assertThat(info.framesAt(binary.symbols().exported("send_all").address()).get(0).place())
        .hasToString("packet.c:12");
  }

  @Test
  void anAliasHasThePrototypeOfItsFunctionAndAResolverDoesNot() {
    DebugInfo info =
        Toolchain.debugInfo(
            new Toolchain(folder)
                .library(
                    "alias.c",
                    "",
                    """
        static int inner(long n) { return n; }
        extern __typeof__(inner) outer __attribute__((alias("inner")));
        static void *pick(void) { return inner; }
        int chosen(long) __attribute__((ifunc("pick")));
        """));

    assertThat(info.prototype("outer")).hasToString("int outer(long int)");
    assertThat(info.prototype("chosen")).isNull();
  }

  private static String describe(List<SourceFrame> frames) {
    return frames.stream()
        .map(it -> it.function() + " " + it.place())
        .collect(Collectors.joining(", "));
  }
}
