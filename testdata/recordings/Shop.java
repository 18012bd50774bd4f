import com.sun.jna.Library;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import dev.inquest.reference.binding.Libraries;
import dev.inquest.reference.binding.RefRuntime;

/**
 * Wrote format-1.rec.gz, with something in every region. It ran in /tmp/shop against the reference
 * runtime 0.1.11, with the options {@code run=golden,profile=reference.profile}.
 */
public class Shop {
  public interface Libc extends Library {
    long strlen(Memory text);

    void abort();
  }

  public static void main(String[] args) throws Exception {
    Class<?> host = Class.forName("java.inquest.Host");
    host.getMethod("testStarted", String.class).invoke(null, "ShopTest.closes");
    RefRuntime runtime = Libraries.runtime();
    for (int i = 0; i < 2000; i++) {
      runtime.ref_tree_destroy(runtime.ref_tree_create(1));
    }
    Thread.sleep(500);
    Libc libc = Native.load("c", Libc.class);
    try (Memory name = new Memory(24)) {
      name.setString(0, "till");
      libc.strlen(name);
    }
    host.getMethod("log", String.class).invoke(null, "closing the café");
    libc.abort();
  }
}
