#pragma once

#include "model/io/Diagnostic.h"

#include <QTest>

#include <functional>

/// Fails the test unless two numbers differ by at most `tolerance`.
#define COMPARE_NEAR(actual, expected, tolerance)                                                                      \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                                           \
             qPrintable(QString("%1, expected %2").arg(double(actual), 0, 'g', 12).arg(double(expected), 0, 'g', 12)))

/// Compares standard strings, and shows both when they differ.
#define COMPARE_TEXT(actual, expected) QCOMPARE(egoscope::test::shown(actual), egoscope::test::shown(expected))

#define VERIFY_CONTAINS(text, part)                                                                                    \
    QVERIFY2(egoscope::test::shown(text).contains(egoscope::test::shown(part)), qPrintable(egoscope::test::shown(text)))

namespace egoscope::test {

inline QString shown(std::string_view text)
{
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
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
