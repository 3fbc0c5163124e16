#pragma once

#include "app/edit/Draft.h"

/// Each throws an `Objection` to the first fault that the scenario did not have before.
namespace egoscope::edit {

void verifyNoContact(const Draft& draft);

/// The subject has changed as asked, and whoever has changed keeps to their limits, to the road and clear of others.
void verifyTraffic(const Draft& draft);

/// Each ego can start, and reach its goal for all that the lint can tell.
void verifyProblems(const Scenario& before, const Scenario& after);

} // namespace egoscope::edit
