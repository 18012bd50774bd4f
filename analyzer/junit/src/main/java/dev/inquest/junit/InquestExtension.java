package dev.inquest.junit;

import dev.inquest.junit.internal.ChildMain;
import dev.inquest.junit.internal.ChildRun;
import dev.inquest.junit.internal.LeakCheck;
import dev.inquest.marks.internal.AgentHost;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** What the three annotations do. Set-up and tear-down run in the JVM where their test runs. */
final class InquestExtension
    implements InvocationInterceptor, BeforeEachCallback, AfterEachCallback {
  private static final ExtensionContext.Namespace STATE =
      ExtensionContext.Namespace.create(InquestExtension.class);

  @Override
  public void interceptTestMethod(
      Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    run(test, context);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    run(test, context);
  }

  @Override
  public <T> T interceptTestFactoryMethod(
      Invocation<T> factory, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    if (needsChild(context)) {
      Assertions.fail("a test factory cannot run in a child JVM; use a parameterized test");
    }
    return factory.proceed();
  }

  @Override
  public void interceptBeforeAllMethod(
      Invocation<Void> step, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    runUnlessInChild(step, context);
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> step, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    runUnlessInChild(step, context);
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> step, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    runUnlessInChild(step, context);
  }

  @Override
  public void interceptAfterAllMethod(
      Invocation<Void> step, ReflectiveInvocationContext<Method> call, ExtensionContext context)
      throws Throwable {
    runUnlessInChild(step, context);
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    if (find(context, NoNativeLeaks.class).isPresent() && !needsChild(context)) {
      context.getStore(STATE).put(LeakCheck.class, LeakCheck.start());
    }
  }

  @Override
  public void afterEach(ExtensionContext context) {
    LeakCheck check = context.getStore(STATE).get(LeakCheck.class, LeakCheck.class);
    if (check != null && context.getExecutionException().isEmpty()) {
      check.finish();
    }
  }

  private static void run(Invocation<Void> test, ExtensionContext context) throws Throwable {
    if (!needsChild(context)) {
      test.proceed();
      return;
    }
    test.skip();
    ChildRun child =
        ChildRun.of(
            context.getUniqueId(),
            context
                .getConfigurationParameter(ChildRun.OUT)
                .map(Path::of)
                .orElseGet(ChildRun::defaultFolder));
    Optional<ExpectCrash> expected = find(context, ExpectCrash.class);
    if (expected.isPresent()) {
      child.assertDied(expected.get().cause(), expected.get().culprit());
    } else {
      child.assertPassed();
    }
  }

  private static void runUnlessInChild(Invocation<Void> step, ExtensionContext context)
      throws Throwable {
    if (needsChild(context)) {
      step.skip();
    } else {
      step.proceed();
    }
  }

  private static boolean needsChild(ExtensionContext context) {
    return !ChildMain.isRunning()
        && (find(context, InChildJvm.class).isPresent()
            || find(context, ExpectCrash.class).isPresent()
            || find(context, NoNativeLeaks.class).isPresent() && !AgentHost.isPresent());
  }

  /** On the test, or on any class around it. */
  private static <A extends Annotation> Optional<A> find(ExtensionContext context, Class<A> type) {
    return AnnotationSupport.findAnnotation(context.getElement(), type)
        .or(() -> context.getParent().flatMap(parent -> find(parent, type)));
  }
}
