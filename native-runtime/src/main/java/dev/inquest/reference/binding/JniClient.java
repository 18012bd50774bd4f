package dev.inquest.reference.binding;

/** The client library through JNI. */
final class JniClient implements RefClient {
  @Override
  public native int client_init();

  @Override
  public native int client_reshape(int extent, int way);
}
