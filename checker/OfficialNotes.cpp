#include "checker/OfficialNotes.h"

namespace egoscope {

void addOfficialNotes(Verdict&, const Scenario&, const Solution&, std::span<const Ego>) {}

} // namespace egoscope
