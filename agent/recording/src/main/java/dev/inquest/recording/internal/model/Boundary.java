package dev.inquest.recording.internal.model;

/** The way a call crosses between Java and native code. Recordings store the ordinal. */
public enum Boundary {
  JNI,
  JNA_INTERFACE,
  JNA_DIRECT,
  FFM,
  /** Native code calling Java through a JNA callback or an FFM upcall stub. */
  CALLBACK,
  /** An operation of the JDK on native memory, such as {@code Unsafe.freeMemory}. */
  JDK
}
