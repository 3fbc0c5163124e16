#include "model/io/FileKind.h"
#include "model/io/Fingerprint.h"
#include "tests/support/Assertions.h"
#include "tests/support/Fixtures.h"
#include "tests/support/ScratchFolder.h"

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void fingerprintsIgnoreOneBomAndLineEnds()
    {
        const std::string expected = "sha256:911169ddaaf146aff539f58c26c489af3b892dff0fe283c1c264c65ae5aa59a2";
        for (const char* bytes : {"a\nb\n", "a\r\nb\r\n", "a\rb\r", "\xEF\xBB\xBF\x61\r\nb\n"})
            COMPARE_TEXT(fingerprintOf(bytes), expected);
        COMPARE_TEXT(fingerprintOf("a\r\r\n"), fingerprintOf("a\n\n"));
        QVERIFY(fingerprintOf("\xEF\xBB\xBF\xEF\xBB\xBF\x61\nb\n") != expected);
    }

    void theKindComesFromTheContent()
    {
        COMPARE_TEXT(sniff(fixture("everything-2020a.xml").bytes.substr(0, 500))->scenarioId, "ZAM_Everything-1_1_T-1");
        const auto solution =
            sniff("<!-- for <commonRoad --><CommonRoadSolution benchmark_id='[KS2,PM1]:[SM1,JB1]:X-1:2020a'>");
        QCOMPARE(solution->kind, FileKind::Solution);
        COMPARE_TEXT(solution->scenarioId, "X-1");
        QCOMPARE(sniff(R"({"schema": "drawtonomy-verdict/1")")->kind, FileKind::Verdict);
        QCOMPARE(sniff(R"({"schema": "drawtonomy-verdict\/1")")->kind, FileKind::Verdict);
        QCOMPARE(sniff(R"({"schema": "drawtonomy-planning-trace-v1")")->kind, FileKind::Trace);
        QVERIFY(!sniff("<html>"));
        QVERIFY(!sniff("# Notes on drawtonomy-verdict/1 and <commonRoad> files"));
    }

    void unreadableFilesAreNamed()
    {
        const ScratchFolder folder;
        const auto errorFor = [](const fs::path& path) { return errorOf([&] { std::ignore = readFile(path); }); };
        COMPARE_TEXT(errorFor("nowhere.xml"), "nowhere.xml: no such file; check the path");
        VERIFY_CONTAINS(errorFor(folder.path()), ": is a folder");
        VERIFY_CONTAINS(errorFor(folder.write("empty.xml", "")), "empty.xml:1: the file is empty");
        fs::resize_file(folder / "empty.xml", maxFileBytes + 1);
        VERIFY_CONTAINS(errorFor(folder / "empty.xml"), "is larger than the limit of 512 MiB");
    }

    void aFailedWriteReplacesNothing()
    {
        const ScratchFolder folder;
        folder.write("first", "old");
        folder.write("blocker", "a file where a folder is needed");
        const auto before = folder.contents();
        VERIFY_CONTAINS(
            errorOf([&] {
                writeFiles(std::vector<FileContent>{{folder / "first", "new"}, {folder / "blocker" / "second", "new"}});
            }),
            "second: cannot be written");
        QCOMPARE(folder.contents(), before);
        VERIFY_CONTAINS(errorOf([] { writeFile({"/dev/full", "x"}); }),
                        "/dev/full: cannot be written (No space left on device)");
    }

    void writingKeepsLinksAndPermissions()
    {
        const ScratchFolder folder;
        fs::permissions(folder.write("target", "old"), fs::perms::owner_read | fs::perms::owner_write);
        fs::create_symlink("target", folder / "link");
        writeFile({folder / "link", "new"});
        QVERIFY(fs::is_symlink(folder / "link"));
        COMPARE_TEXT(folder.read("target"), "new");
        QCOMPARE(fs::status(folder / "target").permissions(), fs::perms::owner_read | fs::perms::owner_write);
    }

    void aMessageIsOneLine()
    {
        COMPARE_TEXT((Diagnostic{"a\nb.xml", 3, "bad " + inQuotes("x\r\n\x1b[2J"), "fix"}.text()),
                     "a b.xml:3: bad 'x   [2J'; fix");
    }
};

QTEST_APPLESS_MAIN(FilesTest)
#include "FilesTest.moc"
