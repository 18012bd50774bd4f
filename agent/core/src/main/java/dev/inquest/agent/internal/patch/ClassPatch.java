package dev.inquest.agent.internal.patch;

import net.bytebuddy.jar.asm.ClassVisitor;

/**
 * A change to the classes that it chooses. The patched code may call only the JDK and the hook
 * classes of the bootstrap module. If a patch throws, the class loads without it and the recording
 * says so.
 */
public interface ClassPatch {

  /** Asked for every class that is loaded, the JDK's too, so it must be quick. */
  boolean wants(ClassFile type);

  /** The visitor that makes the change. Stack sizes are computed; stack map frames are not. */
  ClassVisitor patch(ClassFile type, ClassVisitor next);

  /** The flags for {@code ClassReader.accept}, such as {@code EXPAND_FRAMES}. */
  default int readerFlags() {
    return 0;
  }
}
