// Trees, and the tables that their ids index. With REF_UNCHECKED_IDS node ids only go up and
// nothing is checked. Without it they are recycled, and running out raises an error.
#include <cassert>
#include <cstdio>
#include <stdexcept>
#include <thread>

#include "inquest.h"
#include "ref.h"

namespace {

constexpr const char *kNodeIds = "node-id";
constexpr int kTypes = 8;
constexpr int kTreeCapacity = 2 * REF_MAX_TREES;

struct NodeState {
  int32_t id;
  int32_t elements;
};

struct Tree {
  bool alive;
  int32_t first_node;
  int32_t nodes;
};

void wait_for_device() {}

// What a stray write does depends on the members that follow the tables.
struct Device {
  Tree *roots[REF_MAX_TREES] = {};
  NodeState *element_lists[REF_MAX_NODES] = {};
  NodeState *node_allocators[REF_MAX_NODES] = {};
  NodeState *ambient_elements[REF_MAX_NODES] = {};
  int64_t launch_counts[REF_MAX_NODES / 8] = {};
  uint64_t type_tags[kTypes] = {0, 1, 2, 3, 4, 5, 6, 7};
  void (*synchronize)() = wait_for_device;
  char scratch[REF_MAX_NODES * 16] = {};
};

Device &device = *new Device;
Tree trees[kTreeCapacity];

int32_t fail(const char *message) {
  ref_error_raise_strings("RuntimeError", message);
  return -1;
}

#ifdef REF_UNCHECKED_IDS

constexpr int kTreeLimit = kTreeCapacity;
int32_t next_node;

int32_t allocate_nodes(int32_t count) {
  next_node += count;
  return next_node - count;
}

void rewind_nodes() { next_node = 0; }

#else

constexpr int kTreeLimit = REF_MAX_TREES;

// The lowest run of ids that no living tree has, or -1.
int32_t allocate_nodes(int32_t count) {
  int32_t first = 0;
  for (bool moved = true; moved;) {
    moved = false;
    for (const Tree &tree : trees) {
      int32_t end = tree.first_node + tree.nodes;
      if (tree.alive && tree.first_node < first + count && first < end) {
        first = end;
        moved = true;
      }
    }
  }
  return first + count <= REF_MAX_NODES ? first : -1;
}

void rewind_nodes() {}

#endif

void store(NodeState **table, int32_t id) {
  NodeState *state = new NodeState{id, 0};
  INQUEST_ID_STORE(kNodeIds, id, REF_MAX_NODES, &table[id], state);
  table[id] = state;
}

void compile_types() {
  for (uint64_t tag : device.type_tags) {
    if (tag >= kTypes) {
      char message[64];
      std::snprintf(message, sizeof message, "unknown type tag %llu",
                    static_cast<unsigned long long>(tag));
      throw std::runtime_error(message);
    }
  }
}

}  // namespace

int32_t ref_tree_create(int32_t nodes) {
  int32_t id = 0;
  while (id < kTreeLimit && trees[id].alive) {
    id++;
  }
  if (id == kTreeLimit) {
    return fail("too many trees are alive");
  }
  int32_t first = allocate_nodes(nodes);
  if (first < 0) {
    return fail("too many nodes are alive");
  }
  INQUEST_IDS_ALLOCATED(kNodeIds, first, nodes, REF_MAX_NODES);
  trees[id] = Tree{true, first, nodes};
  Tree **roots = device.roots;
  roots[id] = &trees[id];
  return id;
}

int32_t ref_tree_first_node(int32_t tree) { return trees[tree].first_node; }

void ref_tree_destroy(int32_t tree) {
  INQUEST_IDS_RETURNED(kNodeIds, trees[tree].first_node, trees[tree].nodes);
  trees[tree].alive = false;
}

void ref_nodes_activate(int32_t first, int32_t count) {
  for (int32_t id = first; id < first + count; id++) {
    store(device.element_lists, id);
    store(device.node_allocators, id);
    store(device.ambient_elements, id);
  }
}

void ref_trees_reset(void) {
  for (Tree &tree : trees) {
    tree.alive = false;
  }
  rewind_nodes();
}

int64_t ref_launch_count(void) {
  int64_t total = 0;
  for (int64_t count : device.launch_counts) {
    total += count;
  }
  return total;
}

void ref_synchronize(void) { device.synchronize(); }

void ref_compile_types(void) { std::thread(compile_types).join(); }

int32_t ref_simplify_loop(int32_t statements) {
  assert(statements > 0 && "a loop has a body");
  return statements - 1;
}
