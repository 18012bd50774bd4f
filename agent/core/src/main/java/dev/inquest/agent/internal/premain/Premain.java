package dev.inquest.agent.internal.premain;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.net.URL;

/**
 * The agent's entry, which the JVM puts in the application's class loader. It is compiled for Java
 * 8, starts the rest in a private loader, and never throws.
 */
public final class Premain {
  private static final String STARTUP = "dev.inquest.agent.internal.start.Startup";
  private static final int OLDEST_JDK = 17;

  private static boolean started;

  private Premain() {}

  public static void premain(String options, Instrumentation instrumentation) {
    start(options, instrumentation, false);
  }

  public static void agentmain(String options, Instrumentation instrumentation) {
    start(options, instrumentation, true);
  }

  // The JVM loads this class once however many times the agent is given, even from two jars.
  private static synchronized void start(
      String options, Instrumentation instrumentation, boolean late) {
    try {
      String version = System.getProperty("java.specification.version");
      if (version.startsWith("1.") || Integer.parseInt(version) < OLDEST_JDK) {
        say(
            "not recording: the agent needs Java "
                + OLDEST_JDK
                + " or later, and this is "
                + version);
      } else if (started) {
        say("the agent is attached already; this second copy and its options are ignored");
      } else {
        URL location = Premain.class.getProtectionDomain().getCodeSource().getLocation();
        File jar = new File(location.toURI());
        started =
            (Boolean)
                Class.forName(STARTUP, true, new PrivateLoader(location, jar))
                    .getMethod(
                        "start", String.class, Instrumentation.class, File.class, boolean.class)
                    .invoke(null, options, instrumentation, jar, late);
      }
    } catch (Throwable failure) {
      say("not recording: " + (failure.getCause() == null ? failure : failure.getCause()));
    }
  }

  private static void say(String message) {
    System.err.println("inquest: " + message);
  }
}
