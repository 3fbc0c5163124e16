#include "ui/export/Video.h"

#include "app/QtPaths.h"
#include "model/io/Files.h"
#include "ui/export/GifPalette.h"

#include <QProcess>
#include <QTemporaryDir>

#include <cgif.h>
#include <fmt/core.h>

#include <ranges>

namespace egoscope {

Frames::Frames(const Shot& shot)
{
    constexpr double shortest = 0.02; // Browsers slow down a GIF with shorter frames.
    const double secondsPerStep = shot.stage.replay().scenario().dt / shot.speed;
    const auto stride = std::int64_t(std::ceil(shortest / secondsPerStep - 1e-9));
    seconds = double(stride) * secondsPerStep;
    if ((std::int64_t{shot.steps.last} - shot.steps.first) / stride >= std::int64_t{maxVideoFrames})
        throw InputError({.problem = fmt::format("a video of {} is over the limit of {} frames", describe(shot.steps),
                                                 maxVideoFrames),
                          .remedy = "choose fewer steps, or a higher speed"});
    for (std::int64_t step = shot.steps.first; step < shot.steps.last; step += stride)
        steps.push_back(TimeStep(step));
    steps.push_back(shot.steps.last);
}

std::string encodeGif(const Shot& shot, const Progress& progress)
{
    const Frames frames(shot);
    const std::size_t count = frames.steps.size();
    GifPalette palette;
    constexpr std::size_t samples = 6;
    for (std::size_t i = 0; i < samples; ++i)
        palette.learn(renderFrame(shot, frames.steps[i * (count - 1) / (samples - 1)]));
    for (const TimeStep failure : shot.stage.replay().failures() | std::views::take(2))
        palette.learn(renderFrame(shot, failure));
    std::vector<std::uint8_t> colours = palette.choose();

    std::string bytes;
    CGIF_Config config{.pGlobalPalette = colours.data(),
                       .attrFlags = CGIF_ATTR_IS_ANIMATED,
                       .width = std::uint16_t(shot.pixels.width()),
                       .height = std::uint16_t(shot.pixels.height()),
                       .numGlobalPaletteEntries = std::uint16_t(colours.size() / 3),
                       .numLoops = CGIF_INFINITE_LOOP,
                       .pWriteFn =
                           [](void* text, const std::uint8_t* data, std::size_t size) {
                               static_cast<std::string*>(text)->append(data, data + size);
                               return 0;
                           },
                       .pContext = &bytes};
    std::unique_ptr<CGIF, decltype(&cgif_close)> gif(cgif_newgif(&config), cgif_close);

    // Delays are whole hundredths, so each is rounded from the start, and the video keeps time.
    const auto hundredthsAt = [&frames](std::size_t frame) { return std::round(100 * frames.seconds * double(frame)); };
    bool isGood = bool(gif);
    for (std::size_t i = 0; isGood && i < count; ++i) {
        progress.report(double(i) / double(count));
        std::vector<std::uint8_t> indices = palette.indicesOf(renderFrame(shot, frames.steps[i]));
        const double delay = hundredthsAt(i + 1) - hundredthsAt(i) + (i + 1 == count ? 100 : 0);
        CGIF_FrameConfig frame{.pImageData = indices.data(),
                               .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                               .delay = std::uint16_t(std::min(delay, 65535.0))};
        isGood = cgif_addframe(gif.get(), &frame) == CGIF_OK;
    }
    if (!isGood || cgif_close(gif.release()) != CGIF_OK)
        throw InputError({.problem = "the GIF cannot be encoded", .remedy = "choose a smaller size"});
    return bytes;
}

std::string encodeMp4(const Shot& shot, const Progress& progress)
{
    const Frames frames(shot);
    const QTemporaryDir folder;
    if (!folder.isValid())
        throw InputError({.problem = "there is no temporary folder for ffmpeg to write in", .remedy = "check TMPDIR"});
    const QString output = folder.filePath("video.mp4");

    // Players need 4:2:0 colour, and that needs even sides.
    QProcess ffmpeg;
    ffmpeg.start("ffmpeg",
                 QString("-v error -f rawvideo -pix_fmt rgb32 -s %1x%2 -r %3 -i - -vf pad=ceil(iw/2)*2:ceil(ih/2)*2 "
                         "-pix_fmt yuv420p -preset veryfast -movflags +faststart")
                         .arg(shot.pixels.width())
                         .arg(shot.pixels.height())
                         .arg(1 / frames.seconds, 0, 'f', 9)
                         .split(' ')
                     << "file:" + output);
    if (!ffmpeg.waitForStarted(-1))
        throw InputError({.problem = "MP4 needs the program ffmpeg, which is not on the PATH",
                          .remedy = "install it (sudo apt install ffmpeg), or export a GIF"});
    const auto stopper = qScopeGuard([&ffmpeg] {
        ffmpeg.kill();
        ffmpeg.waitForFinished();
    });

    constexpr int patience = 100; // Milliseconds between looks at `progress`.
    const auto isRunning = [&ffmpeg] { return ffmpeg.state() == QProcess::Running; };
    for (std::size_t i = 0; i < frames.steps.size() && isRunning(); ++i) {
        const QImage image = renderFrame(shot, frames.steps[i]);
        ffmpeg.write(reinterpret_cast<const char*>(image.constBits()), image.sizeInBytes());
        for (; ffmpeg.bytesToWrite() > 0 && isRunning(); ffmpeg.waitForBytesWritten(patience))
            progress.report(double(i) / double(frames.steps.size()));
    }
    for (ffmpeg.closeWriteChannel(); isRunning(); ffmpeg.waitForFinished(patience))
        progress.report(1);
    if (ffmpeg.exitStatus() != QProcess::NormalExit || ffmpeg.exitCode() != 0)
        throw InputError(
            {.problem = "ffmpeg failed: " + ffmpeg.readAllStandardError().split('\n').front().toStdString(),
             .remedy = "check its installation and the free space, or export a GIF"});
    return readFile(toPath(output)).bytes;
}

} // namespace egoscope
