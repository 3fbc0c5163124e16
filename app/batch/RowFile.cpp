#include "app/batch/RowFile.h"

#include "app/QtPaths.h"
#include "model/io/Files.h"
#include "model/io/Json.h"

#include <simdjson.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

template <typename Row, typename Visit>
void forEachMember(Row& row, Visit visit)
{
    forEachColumn(row, visit);
    visit("key", row.key);
    visit("base", row.base);
}

void take(simdjson::dom::element value, std::string& text)
{
    text = value.get_string().value();
}

void take(simdjson::dom::element value, bool& flag)
{
    flag = value.get_bool();
}

void take(simdjson::dom::element value, BatchRow::Figure& figure)
{
    figure = value.get_double().value();
}

} // namespace

struct RowReader::Parser : simdjson::dom::parser {};

std::string lineOf(const BatchRow& row)
{
    Json json;
    forEachMember(row, [&json]<typename Value>(std::string_view name, const Value& value) {
        if constexpr (std::is_same_v<Value, bool>)
            json[std::string(name)] = value;
        else
            setIfPresent(json, std::string(name).c_str(), value);
    });
    return jsonText(json, -1) + '\n';
}

RowReader::RowReader(const fs::path& path)
    : m_path(path), m_stream(path, std::ios::binary), m_parser(std::make_unique<Parser>())
{
    if (!m_stream)
        throw InputError({path, 0, "cannot be read", "check the path and its permissions"});
}

RowReader::RowReader(RowReader&&) noexcept = default;
RowReader::~RowReader() = default;

std::optional<BatchRow> RowReader::next()
{
    std::string line;
    if (!std::getline(m_stream, line) || m_stream.eof())
        return std::nullopt;
    m_offset += std::ssize(line) + 1;
    ++m_line;
    try {
        const simdjson::dom::object members = m_parser->parse(line);
        BatchRow row;
        forEachMember(row, [&members](std::string_view name, auto& member) {
            if (simdjson::dom::element value; members[name].get(value) == simdjson::SUCCESS)
                take(value, member);
        });
        return row;
    } catch (const simdjson::simdjson_error&) {
        throw InputError({m_path, m_line, "this is not a row of a batch", "delete the line, and run the batch again"});
    }
}

void RowReader::seek(std::int64_t offset)
{
    m_stream.clear();
    m_stream.seekg(m_offset = offset);
}

void forEachRow(const fs::path& path, const std::function<void(BatchRow&)>& visit)
{
    RowReader reader(path);
    while (std::optional<BatchRow> row = reader.next())
        visit(*row);
}

LongFile::LongFile(const fs::path& path) : QSaveFile(toQString(path))
{
    if (!open(WriteOnly))
        throw egoscope::WriteError(path, errorString().toStdString());
}

LongFile& LongFile::operator<<(std::string_view text)
{
    write(text.data(), qint64(text.size()));
    return *this;
}

void LongFile::finish()
{
    // In Qt 6.4, commit() does not notice when the last buffer cannot be written.
    if (!flush() || !commit())
        throw egoscope::WriteError(toPath(fileName()), errorString().toStdString());
}

} // namespace egoscope
