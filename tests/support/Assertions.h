#pragma once

#include "model/io/Diagnostic.h"

#include <QTest>

#include <functional>

/// Fails the test unless two numbers differ by at most `tolerance`.
#define COMPARE_NEAR(actual, expected, tolerance)                                                                      \
    do {                                                                                                               \
        const QString miss = egoscope::test::missOf(double(actual), double(expected), double(tolerance));              \
        QVERIFY2(miss.isEmpty(), qPrintable(#actual " is " + miss));                                                   \
    } while (false)

/// Compares standard strings, and shows both when they differ.
#define COMPARE_TEXT(actual, expected) QCOMPARE(egoscope::test::shown(actual), egoscope::test::shown(expected))

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString wholeText = egoscope::test::shown(text);                                                         \
        QVERIFY2(wholeText.contains(egoscope::test::shown(part)), qPrintable(wholeText));                              \
    } while (false)

namespace egoscope::test {

inline QString shown(std::string_view text)
{
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

/// Empty when they are near enough.
inline QString missOf(double actual, double expected, double tolerance)
{
    return std::abs(actual - expected) <= tolerance
               ? QString()
               : QString("%1, expected %2").arg(actual, 0, 'g', 12).arg(expected, 0, 'g', 12);
}

/// The line of the `InputError` that the action throws; `no error` when it throws none.
inline std::string errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

} // namespace egoscope::test
