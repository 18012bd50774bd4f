package dev.inquest.analyzer.internal.enrich.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.analyzer.internal.evidence.AddressClass;
import dev.inquest.analyzer.internal.evidence.Fault;
import dev.inquest.analyzer.internal.read.Logs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The platforms and corners that a real JVM on the test machine cannot show. */
class FaultsTest {
  private static final String SEGV = "SIGSEGV (0xb) at pc=0x0000000010001000";
  private static final String VIOLATION =
      "EXCEPTION_ACCESS_VIOLATION (0xc0000005) at pc=0x0000000010001000";
  private static final String ALL_ONES =
      "ExceptionCode=0xc0000005, reading address 0xffffffffffffffff";
  private static final String KERNEL =
      "si_signo: 11 (SIGSEGV), si_code: 128 (SI_KERNEL), si_addr: 0x0000000000000000";

  @Test
  void windowsHidesANonCanonicalPointerAsAllOnes() {
    Fault fault =
        fault("windows-amd64", VIOLATION, ALL_ONES, "RAX=0xdddddddddddddddd", "48 8b 40 08");

    assertThat(fault.address()).isEqualTo(0xdddddddddddddde5L);
    assertThat(fault.poison()).contains("MSVC");
  }

  @Test
  void allOnesMayBeTheRealAddress() {
    Fault fault = fault("windows-amd64", VIOLATION, ALL_ONES, "RAX=0xffffffffffffffff", "48 8b 00");

    assertThat(fault.address()).isEqualTo(-1);
    assertThat(fault.addressClass()).isEqualTo(AddressClass.UNMAPPED);
  }

  @Test
  void macOsHidesItAsCodeZero() {
    String info = "si_signo: 11 (SIGSEGV), si_code: 0 (unknown), si_addr: 0x0000000000000000";

    assertThat(fault("bsd-amd64", SEGV, info, "RAX=0x6c616e7265746e49", "48 8b 40 08").text())
        .isEqualTo("Internal");
  }

  @Test
  void aKernelFaultWithNoBadPointerIsNotNull() {
    Fault fault = fault("linux-amd64", SEGV, KERNEL, "RAX=0x0000000000000000", "f4");

    assertThat(fault.address()).isNull();
    assertThat(fault.addressClass()).isEqualTo(AddressClass.UNKNOWN);
  }

  @Test
  void aStringMoveFaultsOnEitherOperand() {
    String registers = "RSI=0x6c616e7265746e49, RDI=0x00007f0000001000";

    assertThat(fault("linux-amd64", SEGV, KERNEL, registers, "f3 a4").access())
        .isEqualTo(Fault.Access.READ);
  }

  @Test
  void aReturnTakesItsTargetFromTheStack() {
    String rest =
        "RSP=0x00007f0000001000\n\nTop of Stack: (sp=0x00007f0000001000)\n0x00007f0000001000:   4141414141414141 0000000000000000";

    Fault fault = fault("linux-amd64", SEGV, KERNEL, rest, "c3");

    assertThat(fault.text()).isEqualTo("AAAAAAAA");
    assertThat(fault.access()).isEqualTo(Fault.Access.EXECUTE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"f9400408", "08 04 40 f9"})
  void arm64KeepsTheEighthCharacterOnlyInTheRegister(String wordOrBytes) {
    Fault fault =
        fault(
            "linux-aarch64",
            SEGV,
            mapError("00616e7265746e51"),
            "R0=0x6c616e7265746e49",
            wordOrBytes);

    assertThat(fault.address()).isEqualTo(0x6c616e7265746e51L);
    assertThat(fault.text()).isEqualTo("Internal");
  }

  @Test
  void anOffsetIsUndoneFromARegisterThatStillHoldsThePointer() {
    String registers = "RBX=0x6c616e7265746e49, RDI=0x6c616e7265746e59";

    assertThat(fault("linux-amd64", SEGV, KERNEL, registers, "8b 07").text()).isEqualTo("Internal");
  }

  @Test
  void aMappedPointerIsNeverText() {
    String map =
        "RAX=0x0000006f6c6c6568\n\nDynamic libraries:\n6f6c6c6000-6f6c6c7000 rw-p 00000000 00:00 0\n\nVM Arguments:";

    Fault fault =
        fault("linux-amd64", SEGV, mapError("0000006f6c6c7568"), map, "8b 80 00 10 00 00");

    assertThat(fault.addressClass()).isEqualTo(AddressClass.UNMAPPED);
  }

  @Test
  void aSentSignalIsNoFault() {
    assertThat(
            fault(
                "linux-amd64",
                SEGV,
                "si_signo: 11 (SIGSEGV), si_code: 0 (SI_USER), sent from pid: 7 (uid: 0)",
                "",
                "90"))
        .isNull();
  }

  private static String mapError(String address) {
    return "si_signo: 11 (SIGSEGV), si_code: 1 (SEGV_MAPERR), si_addr: 0x" + address;
  }

  private static Fault fault(
      String target, String error, String info, String registers, String code) {
    String body =
        "siginfo: %s\n\nInstructions: (pc=0x0000000010001000)\n0x0000000010001000:   %s\n\nRegisters:\n%s";
    return Faults.resolve(
        Logs.one(
            Logs.hotSpot(
                target, error, "C  [libx.so+0x1000]", body.formatted(info, code, registers))));
  }
}
