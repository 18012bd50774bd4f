package dev.inquest.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs a test in a JVM of its own, and passes only if that JVM dies as described. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@ExtendWith(InquestExtension.class)
public @interface ExpectCrash {
  /** The kind of the cause, such as {@code use-after-free}; if empty, any death will do. */
  String cause() default "";

  /** Text that the culprit must hold, such as a method's name. */
  String culprit() default "";
}
