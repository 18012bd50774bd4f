package dev.inquest.analyzer.internal.evidence;

import org.jspecify.annotations.Nullable;

/**
 * The thread that died.
 *
 * @param type the VM's class for it, such as {@code JavaThread} or {@code GCTaskThread}; null for a
 *     thread that the VM does not know
 * @param tid the operating system's id
 * @param state such as {@code _thread_in_native}
 * @param stackLow the lowest address of its stack
 * @param stackHigh the address just past its stack
 */
public record CrashedThread(
    @Nullable String type,
    @Nullable String name,
    @Nullable Long tid,
    @Nullable String state,
    @Nullable Long stackLow,
    @Nullable Long stackHigh,
    Citation at) {}
