inquest-profile 1
library the reference runtime

# What native code does to an error, it reports through inquest.h.
object error counted error
  creates ref_error_create result kind=arg1 message=arg2
  retains ref_error_retain
  raises ref_error_raise arg1
  takes ref_error_take
  releases ref_error_release
  uses ref_error_message arg1
  uses ref_error_cause arg1
  borrows ref_error_cause
  uses client_reshape

# One call takes many node ids, so the runtime reports them through inquest.h.
counter node-id limit=2048
  indexes ref_nodes_activate arg1 count=arg2
  resets ref_trees_reset

counter tree-id limit=512 recycled
  allocates ref_tree_create result
  returns ref_tree_destroy arg1
  resets ref_trees_reset
