package dev.inquest.reference.binding;

import com.sun.jna.Library;

/** The client library, through either binding. client.cc documents its functions. */
public interface RefClient extends Library {
  /** The ways in which the client raises an error, in the order of its C enum. */
  enum Way {
    FROM_OBJECT,
    FROM_STRINGS,
    FROM_PARTS,
    WITH_CAUSE
  }

  int client_init();

  int client_reshape(int extent, int way);
}
