package dev.inquest.agent.internal.handles;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallNameTest {
  @ParameterizedTest
  @CsvSource({
    "disposeInternalJni, DESTROY, ''",
    "releaseSnapshot, RELEASE, snapshot",
    "ZSTD_freeCCtx, DESTROY, zstd c ctx",
    "sqlite3_close_v2, CLOSE, sqlite",
    "gzclose, CLOSE, gz",
    "closedir, CLOSE, dir",
    "freeaddrinfo, DESTROY, addrinfo",
    "nfree, DESTROY, ''",
    "g_object_unref, UNREF, g",
    "curl_easy_cleanup, END, curl easy",
    "nrealloc, REALLOCATE, ''",
    "posix_memalign, ALLOCATE, posix",
    "createNewSlice0, CREATE, new slice",
    "fopen, CREATE, f",
    "prepare_utf8, CREATE, utf",
    "strdup, COPY, ''",
    "setvbuf, KEEP, ''",
    "setDestroyOldData, KEEP, destroy old data",
    "rocksdb_options_set_create_if_missing, KEEP, rocksdb options create if missing",
    "isFdCloseOnExec, ACCESSOR, fd close on exec",
    "pool_get_free_count, ACCESSOR, pool free count",
    "freeze, , freeze",
    "findClosest, , find closest",
    "ffi_prep_closure, , ffi prep closure"
  })
  void readsTheVerbAndItsNouns(String name, Sense verb, String nouns) {
    CallName read = CallName.of(name);

    assertThat(read.verb()).isEqualTo(verb);
    assertThat(String.join(" ", read.nouns())).isEqualTo(nouns);
  }
}
