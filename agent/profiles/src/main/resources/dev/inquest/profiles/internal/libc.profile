inquest-profile 1
library the C library

# A close by any other name may leave a handle to be freed later. These free it.
object stream
  releases fclose
  releases pclose

object directory
  releases closedir

# These use a buffer of the caller's after they return.
object buffer
  keeps    setvbuf    arg2 owner=arg1
  keeps    setbuf     arg2 owner=arg1
  keeps    setbuffer  arg2 owner=arg1
