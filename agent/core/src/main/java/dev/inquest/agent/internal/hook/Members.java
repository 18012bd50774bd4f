package dev.inquest.agent.internal.hook;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reflection on classes that the agent cannot link against: the application's JNA, and JDK classes
 * newer than the agent's own release. A missing member is an {@link IllegalStateException}.
 */
public final class Members {
  private Members() {}

  public static Class<?> type(String name, @Nullable ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  public static Field field(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(e);
    }
  }

  public static Method method(Class<?> owner, String name, Class<?>... parameters) {
    try {
      return owner.getMethod(name, parameters);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  public static Method declared(Class<?> owner, String name, Class<?>... parameters) {
    try {
      return owner.getDeclaredMethod(name, parameters);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  public static @Nullable Object get(Field field, @Nullable Object target) {
    try {
      return field.get(target);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  public static long getLong(Field field, @Nullable Object target) {
    try {
      return field.getLong(target);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The value of a field that the target's own class declares and never leaves null. */
  public static Object read(Object target, String name) {
    return Objects.requireNonNull(get(field(target.getClass(), name), target), name);
  }

  public static @Nullable Object invoke(
      Method method, @Nullable Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The result of a public method without parameters that never returns null. */
  public static Object call(Class<?> owner, String name, Object target) {
    return Objects.requireNonNull(invoke(method(owner, name), target), name);
  }
}
