package dev.inquest.binary.internal.convention;

import dev.inquest.binary.internal.model.CType;
import java.util.List;

/** The rules by which one platform passes arguments. */
interface Convention {
  List<Location> put(Signature signature);

  default List<Location> read(Signature signature) {
    return put(signature);
  }

  boolean returnsInMemory(CType result);
}
