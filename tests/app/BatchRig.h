#pragma once

#include "app/batch/StoredBatch.h"
#include "tests/app/Program.h"
#include "tests/support/Fixtures.h"

namespace egoscope::test {

/// A folder in which the real program runs batches. `naive` collides in its scenarios, and the other planners pass.
struct BatchRig : ScratchFolder {
    /// Its content differs from that of any other mark's.
    std::filesystem::path addScenario(const std::string& name, const std::string& mark = {}) const
    {
        return write(name, fixture("small-2018b.xml").bytes + "<!--" + (mark.empty() ? name : mark) + "-->");
    }

    void addScenarios(int count) const
    {
        for (int i = 0; i < count; ++i)
            addScenario("in/s" + std::to_string(100 + i) + ".xml");
    }

    Outcome run(const QString& arguments, const std::string& input = {}) const
    {
        Program program(*this, arguments);
        program.write(input.data(), std::ssize(input));
        program.closeWriteChannel();
        return program.finish();
    }

    [[nodiscard]] std::vector<BatchRow> rowsOf(const std::string& batch) const { return readBatch(*this / batch).rows; }

    /// One text of each row, with spaces between them.
    [[nodiscard]] std::string column(const std::string& batch, std::string BatchRow::* member) const
    {
        std::string all;
        for (const BatchRow& row : rowsOf(batch))
            all += (all.empty() ? "" : " ") + row.*member;
        return all;
    }
};

} // namespace egoscope::test
