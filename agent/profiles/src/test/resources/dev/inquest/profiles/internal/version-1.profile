# Every part of version 1 of the format. Later versions of Inquest must go on reading this file.
inquest-profile 1
library Example Store

object store
  creates  store_open  *arg2
  releases store_close            # the operand is arg1 unless given
  uses     store_release_locks arg1

object cursor
  creates  com.example.Store#cursor*  owner=arg1
  borrows  store_default_cursor       owner=arg1
  keeps    cursor_set_filter  arg2    owner=arg1

object block
  creates  store_calloc   count=arg1 size=arg2
  creates  store_realloc  replaces=arg1 size=arg2

object failure counted error
  creates  failure_new  kind=arg1 message=arg2 cause=arg3
  retains  failure_ref
  raises   failure_raise arg1
  raises   failure_raise_text kind=arg1 message=arg2
  takes    failure_take
  releases failure_unref

counter page limit=2048
  allocates page_add result count=arg2 owner=arg1
  indexes   page_write arg2 count=arg3
  returns   book_destroy owner=arg1
  resets    library_reset

counter book limit=512 recycled
  allocates book_create result
