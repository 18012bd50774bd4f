inquest-profile 1
library RocksDB

# Inference takes these owners for likely; guard mode needs them for certain.
object iterator
  creates  org.rocksdb.RocksDB#iterator         owner=arg1
  creates  org.rocksdb.Transaction#getIterator  owner=arg1

object snapshot
  creates  org.rocksdb.RocksDB#getSnapshot      owner=arg1
  releases org.rocksdb.RocksDB#releaseSnapshot  arg2
  borrows  org.rocksdb.Transaction#getSnapshot  owner=arg1

# Most setters copy their argument or share it. These store the bare pointer.
object setting
  keeps    org.rocksdb.ReadOptions#setSnapshot             arg2 owner=arg1
  keeps    org.rocksdb.ReadOptions#setIterate*Bound        arg2 owner=arg1
  keeps    org.rocksdb.*Options#setComparatorHandle        arg2 owner=arg1
  keeps    org.rocksdb.*Options#setCompactionFilterHandle  arg2 owner=arg1
  keeps    org.rocksdb.*Options#setEnv                     arg2 owner=arg1
  keeps    org.rocksdb.*Options#setWalFilter               arg2 owner=arg1

# Dropping a column family leaves its handle valid.
object column-family
  uses     org.rocksdb.RocksDB#dropColumnFamily  arg2
