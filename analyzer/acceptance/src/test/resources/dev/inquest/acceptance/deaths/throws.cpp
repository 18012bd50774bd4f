// Ways for a C++ exception to find no handler.
#include <jni.h>

#include <cstdlib>
#include <future>
#include <map>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#define APART __attribute__((noinline))

namespace ledger {

struct Tagged {
  virtual ~Tagged() = default;
  int tag = 0;
};

struct Overdrawn : Tagged, virtual std::runtime_error {
  Overdrawn() : std::runtime_error("account 7 is overdrawn") {}
};

APART void withdraw() { throw Overdrawn(); }

APART int rate_of(const std::string &currency) {
  static const std::map<std::string, int> rates{{"EUR", 1}};
  return rates.at(currency);
}

APART void settle(int day) { std::vector<int>(3).at(day) = 1; }

APART void throw_code() { throw 42; }

APART void throw_text() { throw "bad state"; }

APART void collect() { std::async(std::launch::async, withdraw).get(); }

APART void close_books() noexcept { withdraw(); }

APART void forget_worker() {
  std::thread worker([] {});
}

APART void recover_then_abort() {
  try {
    withdraw();
  } catch (const std::exception &) {
  }
  std::abort();
}

APART void abort_in_handler() {
  try {
    withdraw();
  } catch (const std::exception &) {
    std::abort();
  }
}

}  // namespace ledger

extern "C" JNIEXPORT void JNICALL Java_Main_throwIn(JNIEnv *env, jclass, jstring name) {
  std::string how = env->GetStringUTFChars(name, nullptr);
  if (how == "throw-own") ledger::withdraw();
  if (how == "throw-in-template") std::exit(ledger::rate_of("XAU"));
  if (how == "throw-on-worker") std::thread(ledger::settle, 31).join();
  if (how == "throw-int") ledger::throw_code();
  if (how == "throw-text") ledger::throw_text();
  if (how == "throw-again") ledger::collect();
  if (how == "throw-in-noexcept") ledger::close_books();
  if (how == "throw-nothing") ledger::forget_worker();
  if (how == "throw-caught") ledger::recover_then_abort();
  if (how == "throw-handled") ledger::abort_in_handler();
}
