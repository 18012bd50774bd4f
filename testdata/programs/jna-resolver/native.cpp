#include <map>
#include <string>
#include <thread>

static std::map<std::string, std::string> aliases;

static int follow_alias(std::string name) {
    auto next = aliases.find(name);
    return next == aliases.end() ? 0 : 1 + follow_alias(next->second);
}

extern "C" void add_alias(const char *from, const char *to) { aliases[from] = to; }

extern "C" int resolve(const char *name) {
    int hops = 0;
    std::thread([&] { hops = follow_alias(name); }).join();
    return hops;
}
