#include <vector>

struct Tariff {
    std::vector<int> cents{90, 140, 210};

    int band(int zone) const { return cents.at(zone); }
};

extern "C" int price_for_zone(int zone) { return Tariff().band(zone); }
