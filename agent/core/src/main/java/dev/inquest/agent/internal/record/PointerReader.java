package dev.inquest.agent.internal.record;

/** Reduces a library's pointer objects, such as JNA's, to numbers. It makes no recorded call. */
public interface PointerReader {
  /** The address or the number that the object stands for, or 0. */
  long address(Object value);

  /** The bytes behind the address, or -1. */
  long size(Object value);
}
