package dev.inquest.reference.program;

import dev.inquest.reference.binding.Libraries;
import dev.inquest.reference.binding.RefClient;
import dev.inquest.reference.binding.RefClient.Way;
import dev.inquest.reference.binding.RefRuntime;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Incident 1: a host takes and releases the errors that a client library raises. */
public final class Errors {
  /** Automake's status for a test that does not apply. */
  private static final int SKIPPED = 77;

  private final RefRuntime runtime = Libraries.runtime();
  private final RefClient client = Libraries.client();

  private Errors() {}

  public static void main(String[] args) {
    Errors program = new Errors();
    if (program.client.client_init() != 0) {
      System.err.println("This client needs a newer runtime.");
      System.exit(SKIPPED);
    }
    Scenarios.run(args, program::run);
  }

  private void run(String scenario) {
    switch (scenario) {
      case "object" -> reshape(Way.FROM_OBJECT);
      case "strings" -> reshape(Way.FROM_STRINGS);
      case "parts" -> reshape(Way.FROM_PARTS);
      case "cause" -> reshape(Way.WITH_CAUSE);
      case "host" -> raiseFromHost();
      case "many" -> reshapeMany();
      case "never-taken" -> ignoreFailure();
      case "overwritten" -> {
        ignoreFailure();
        reshape(Way.FROM_STRINGS);
      }
      case "leaked" -> forgetToRelease();
      case "released-twice" -> releaseTwice();
      default -> throw Scenarios.unknown(scenario);
    }
  }

  private void reshape(Way way) {
    if (client.client_reshape(-1, way.ordinal()) != 0) {
      report(runtime.ref_error_take());
    }
  }

  private void report(long error) {
    System.out.println("failed: " + runtime.ref_error_message(error));
    runtime.ref_error_release(error);
  }

  private void reshapeMany() {
    IntStream.range(0, 4)
        .mapToObj(
            worker ->
                CompletableFuture.runAsync(
                    () -> IntStream.range(0, 500).forEach(i -> reshape(Way.WITH_CAUSE)),
                    task -> new Thread(task, "worker-" + worker).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private void raiseFromHost() {
    long error = runtime.ref_error_create("TypeError", "a callback expected a tensor");
    runtime.ref_error_retain(error);
    runtime.ref_error_raise(error);
    report(runtime.ref_error_take());
    runtime.ref_error_release(error);
  }

  private void ignoreFailure() {
    client.client_reshape(-1, Way.FROM_OBJECT.ordinal());
  }

  private void forgetToRelease() {
    client.client_reshape(-1, Way.FROM_OBJECT.ordinal());
    System.out.println("failed: " + runtime.ref_error_message(runtime.ref_error_take()));
  }

  private void releaseTwice() {
    client.client_reshape(-1, Way.FROM_OBJECT.ordinal());
    long error = runtime.ref_error_take();
    report(error);
    runtime.ref_error_release(error);
  }
}
