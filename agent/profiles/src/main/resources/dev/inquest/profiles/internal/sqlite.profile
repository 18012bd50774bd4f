inquest-profile 1
library SQLite

# The C interface. A close that succeeds has freed the connection, which its name does not promise.
object connection
  creates  sqlite3_open      *arg2
  creates  sqlite3_open_v2   *arg2
  releases sqlite3_close

# Closing a connection never ends its statements: sqlite3_close_v2 waits for them.
object statement
  creates  sqlite3_prepare     *arg4
  creates  sqlite3_prepare_v2  *arg4
  creates  sqlite3_prepare_v3  *arg5
  uses     sqlite3_step        arg1
  uses     sqlite3_reset       arg1
  uses     sqlite3_db_release_memory
