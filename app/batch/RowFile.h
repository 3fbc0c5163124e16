#pragma once

#include "app/batch/BatchRow.h"

#include <QFile>
#include <QSaveFile>

#include <fstream>
#include <functional>
#include <memory>

/// Rows on disk, one JSON object a line. A last line with no end was cut short, and does not count.
namespace egoscope {

/// With its line end.
[[nodiscard]] std::string lineOf(const BatchRow& row);

class RowReader {
public:
    /// Throws `InputError`.
    explicit RowReader(const std::filesystem::path& path);
    RowReader(RowReader&&) noexcept;
    ~RowReader();

    /// None at the end. Throws a located `InputError` for a whole line that is no row.
    [[nodiscard]] std::optional<BatchRow> next();

    /// Of the next line.
    [[nodiscard]] std::int64_t offset() const { return m_offset; }
    void seek(std::int64_t offset);

private:
    struct Parser;

    std::filesystem::path m_path;
    std::ifstream m_stream;
    std::int64_t m_offset = 0;
    int m_line = 0;
    std::unique_ptr<Parser> m_parser;
};

void forEachRow(const std::filesystem::path& path, const std::function<void(BatchRow&)>& visit);

/// A file too long to hold in memory. It takes its name only once it is complete. Throws `WriteError`.
class LongFile : public QSaveFile {
public:
    explicit LongFile(const std::filesystem::path& path);

    LongFile& operator<<(std::string_view text);
    void finish();
};

} // namespace egoscope
