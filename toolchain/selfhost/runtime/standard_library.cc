// The few parts of libstdc++ that are not in its headers.
#include <cstdint>
#include <cstdlib>
#include <map>
#include <new>
#include <string>

namespace {

using TreeNode = std::_Rb_tree_node_base;
using Side = TreeNode* TreeNode::*;

// The tree under std::map is kept as a treap, which is much less code than a red-black tree: no
// node outranks its parent. The headers ask only that the parent of the root be the header, and
// that the header point to the root and to both ends.
uint64_t Rank(const TreeNode* node) {
  const uint64_t mixed = reinterpret_cast<uint64_t>(node) * 0x9e3779b97f4a7c15;
  return (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15;
}

bool IsHeader(const TreeNode* node) { return node->_M_color == std::_S_red; }

Side SideOf(const TreeNode* node) {
  if (IsHeader(node->_M_parent)) return &TreeNode::_M_parent;
  return node == node->_M_parent->_M_left ? &TreeNode::_M_left : &TreeNode::_M_right;
}

void Attach(TreeNode* parent, Side side, TreeNode* child) {
  parent->*side = child;
  if (child != nullptr) child->_M_parent = parent;
}

void RotateUp(TreeNode* node) {
  TreeNode* const parent = node->_M_parent;
  const Side side = SideOf(node);
  const Side other = side == &TreeNode::_M_left ? &TreeNode::_M_right : &TreeNode::_M_left;
  Attach(parent->_M_parent, SideOf(parent), node);
  Attach(parent, side, node->*other);
  Attach(node, other, parent);
}

TreeNode* Neighbour(const TreeNode* node, Side towards, Side away) {
  if (TreeNode* next = node->*towards) {
    while (next->*away != nullptr) next = next->*away;
    return next;
  }
  while (SideOf(node) == towards) node = node->_M_parent;
  return node->_M_parent;
}

}  // namespace

namespace std {

void _Rb_tree_insert_and_rebalance(const bool insert_left, TreeNode* x, TreeNode* p,
                                   TreeNode& header) noexcept {
  *x = {._M_color = _S_black};
  if (p == &header) {
    Attach(p, &TreeNode::_M_parent, x);
    header._M_left = header._M_right = x;
    return;
  }
  const Side side = insert_left ? &TreeNode::_M_left : &TreeNode::_M_right;
  Attach(p, side, x);
  if (header.*side == p) header.*side = x;
  while (!IsHeader(x->_M_parent) && Rank(x) > Rank(x->_M_parent)) RotateUp(x);
}

TreeNode* _Rb_tree_increment(TreeNode* x) noexcept {
  return Neighbour(x, &TreeNode::_M_right, &TreeNode::_M_left);
}

const TreeNode* _Rb_tree_increment(const TreeNode* x) noexcept {
  return _Rb_tree_increment(const_cast<TreeNode*>(x));
}

TreeNode* _Rb_tree_decrement(TreeNode* x) noexcept {
  return IsHeader(x) ? x->_M_right : Neighbour(x, &TreeNode::_M_left, &TreeNode::_M_right);
}

// The headers define it, but leave it to the library to hold a copy.
template void string::_M_replace_cold(char*, size_t, const char*, size_t, size_t);

// This heap has nothing to ask a handler for.
new_handler set_new_handler(new_handler) noexcept { return nullptr; }
new_handler get_new_handler() noexcept { return nullptr; }

// Without exceptions, what would be thrown ends the program.
void __throw_bad_alloc() { abort(); }
void __throw_bad_array_new_length() { abort(); }
void __throw_bad_function_call() { abort(); }
void __throw_length_error(const char*) { abort(); }
void __throw_logic_error(const char*) { abort(); }
void __throw_out_of_range_fmt(const char*, ...) { abort(); }

}  // namespace std
