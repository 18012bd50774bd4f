package dev.inquest.recording.internal.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SlotClaimsTest {
  @Test
  void aLappedWriterKeepsItsSlot() {
    SlotClaims claims = new SlotClaims(3);
    int slow = claims.claim();
    List<Integer> others = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      others.add(claims.claim());
      claims.release(others.get(i));
    }

    assertThat(slow).isZero();
    assertThat(others).containsExactly(1, 2, 1, 2);
  }

  @Test
  void aFullRingRefusesWithoutWaiting() {
    SlotClaims claims = new SlotClaims(1);
    claims.claim();

    assertThat(claims.claim()).isEqualTo(SlotClaims.NONE);
  }
}
