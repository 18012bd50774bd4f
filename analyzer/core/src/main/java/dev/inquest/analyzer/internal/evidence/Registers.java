package dev.inquest.analyzer.internal.evidence;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The crashing thread's registers. Names are lower case, as the architecture's manual has them:
 * {@code rax r8 rsp rip}, {@code eax esp eip}, {@code x0 x29 x30 sp pc}. Where known, x86 also has
 * {@code trapno}, {@code err} and {@code cr2}.
 */
public record Registers(Map<String, Cited<Long>> all) {
  public static final Registers NONE = new Registers(Map.of());

  public Registers {
    all = Collections.unmodifiableMap(new LinkedHashMap<>(all));
  }

  public @Nullable Cited<Long> get(String name) {
    return all.get(name);
  }

  public @Nullable Long value(String name) {
    Cited<Long> register = all.get(name);
    return register == null ? null : register.value();
  }
}
