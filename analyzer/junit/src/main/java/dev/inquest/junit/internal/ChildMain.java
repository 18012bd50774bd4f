package dev.inquest.junit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs one test in a child JVM. It and its parent talk through two files in a folder. */
public final class ChildMain implements TestExecutionListener {
  /** The parent's system properties, and the test's unique id under {@link #TEST}. */
  static final String REQUEST = "request.properties";

  static final String TEST = "inquest.junit.child";

  /** The status on one line, and then why the test did not pass. */
  static final String RESULT = "result.txt";

  private TestExecutionResult result = TestExecutionResult.successful();
  private boolean ran;

  private ChildMain() {}

  public static boolean isRunning() {
    return System.getProperty(TEST) != null;
  }

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Properties request = new Properties();
    try (InputStream in = Files.newInputStream(folder.resolve(REQUEST))) {
      request.load(in);
    }
    // The properties may hold secrets, and the folder outlives a failed test.
    Files.delete(folder.resolve(REQUEST));
    request.forEach(System.getProperties()::putIfAbsent);
    ChildMain listener = new ChildMain();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectUniqueId(request.getProperty(TEST)))
                .build(),
            listener);
    Files.write(folder.resolve(RESULT), listener.describe().getBytes(UTF_8));
    System.exit(0);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult outcome) {
    ran |= test.isTest();
    if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
      result = outcome;
    }
  }

  private String describe() {
    if (!ran && result.getThrowable().isEmpty()) {
      return TestExecutionResult.Status.FAILED + "\nThe child JVM did not find or run the test.";
    }
    StringWriter trace = new StringWriter();
    result.getThrowable().ifPresent(failure -> failure.printStackTrace(new PrintWriter(trace)));
    return result.getStatus() + "\n" + trace;
  }
}
