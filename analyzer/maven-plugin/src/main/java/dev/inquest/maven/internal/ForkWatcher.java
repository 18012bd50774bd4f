package dev.inquest.maven.internal;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.AbstractExecutionListener;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/**
 * Listens for the end of each test goal. No later goal runs once Surefire has failed, so this
 * stands in front of Maven's own listener, and passes every event on to it.
 */
final class ForkWatcher implements InvocationHandler {
  private static final Set<String> TEST_GOALS =
      Set.of("maven-surefire-plugin:test", "maven-failsafe-plugin:integration-test");

  private final ExecutionListener next;
  private final Map<String, Forks> projects = new ConcurrentHashMap<>();
  private final Map<String, String> verdicts = new ConcurrentHashMap<>();

  private ForkWatcher(ExecutionListener next) {
    this.next = next;
  }

  static ForkWatcher of(MavenSession session) {
    MavenExecutionRequest request = session.getRequest();
    synchronized (request) {
      ExecutionListener current =
          Objects.requireNonNullElse(
              request.getExecutionListener(), new AbstractExecutionListener());
      if (Proxy.isProxyClass(current.getClass())
          && Proxy.getInvocationHandler(current) instanceof ForkWatcher installed) {
        return installed;
      }
      ForkWatcher watcher = new ForkWatcher(current);
      request.setExecutionListener(
          (ExecutionListener)
              Proxy.newProxyInstance(
                  ForkWatcher.class.getClassLoader(),
                  new Class<?>[] {ExecutionListener.class},
                  watcher));
      return watcher;
    }
  }

  void watch(MavenProject project, Forks forks) {
    projects.put(project.getId(), forks);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (arguments != null && arguments[0] instanceof ExecutionEvent event) {
      if (event.getType() == ExecutionEvent.Type.MojoSucceeded
          || event.getType() == ExecutionEvent.Type.MojoFailed) {
        goalEnded(event.getProject(), event.getMojoExecution());
      } else if (event.getType() == ExecutionEvent.Type.SessionEnded) {
        event.getSession().getResult().getExceptions().replaceAll(this::withVerdict);
      }
    }
    try {
      return method.invoke(next, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private void goalEnded(MavenProject project, MojoExecution goal) {
    Forks forks = projects.get(project.getId());
    if (forks != null && TEST_GOALS.contains(goal.getArtifactId() + ":" + goal.getGoal())) {
      forks.explainNew().ifPresent(verdict -> verdicts.put(project.getId(), verdict));
    }
  }

  /** Maven's closing lines are made from these exceptions. */
  private Throwable withVerdict(Throwable failure) {
    if (failure instanceof LifecycleExecutionException goal
        && goal.getProject() != null
        && String.valueOf(goal.getMessage()).contains("forked")) {
      String verdict = verdicts.get(goal.getProject().getId());
      if (verdict != null) {
        return new LifecycleExecutionException(
            verdict, null, goal.getProject(), new MojoFailureException(verdict));
      }
    }
    return failure;
  }
}
