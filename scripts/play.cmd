@echo off
rem Sets up, builds and opens the game on Windows. Arguments go to the program.
setlocal
set "PATH=%PATH%;%USERPROFILE%\.cargo\bin"
for %%a in ("%~dp0..") do set "root=%%~fa"

call cargo --version >nul 2>nul
if not errorlevel 1 goto check_version
echo Rust is missing, and will be installed with winget. Its installer also offers Visual Studio's
echo C++ build tools. Accept them: they are the one step that needs an administrator.
winget install --exact --id Rustlang.Rustup --interactive
call cargo --version >nul 2>nul
if not errorlevel 1 goto check_version
echo Rust could not be installed. Get it from https://rustup.rs, and run this again.
goto failed

:check_version
rem As rust-version in Cargo.toml, which a test holds it to.
set "needed=95"
for /f "tokens=3 delims=. " %%a in ('cargo --version') do set "installed=%%a"
if %installed% GEQ %needed% goto check_linker
if defined updated (
    echo The game needs Rust 1.%needed%, but Cargo is still 1.%installed%. Run: rustup default stable
    goto failed
)
echo The game needs Rust 1.%needed%, and this is 1.%installed%. Updating it with rustup.
call rustup update stable
if errorlevel 1 goto failed
set "updated=yes"
goto check_version

:check_linker
rem Linking an empty program shows at once what would otherwise fail among hundreds of crates.
set "trial=%TEMP%\doudizhu-link-%RANDOM%"
mkdir "%trial%"
echo fn main^(^) {} >"%trial%\empty.rs"
call rustc "%trial%\empty.rs" --out-dir "%trial%"
set "linked=%errorlevel%"
rmdir /s /q "%trial%"
if "%linked%"=="0" goto build
echo Rust cannot link a program. Install Visual Studio's C++ build tools, and run this again:
echo   winget install Microsoft.VisualStudio.2022.BuildTools --override "--passive --wait --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended"
goto failed

:build
rem Cargo finds .cargo\config.toml only from within the checkout, but the arguments' paths are from here.
pushd "%root%"
if not defined CARGO_TARGET_DIR set "CARGO_TARGET_DIR=target"
for %%a in ("%CARGO_TARGET_DIR%") do set "program=%%~fa\debug\doudizhu.exe"
set /a minutes=26 / %NUMBER_OF_PROCESSORS% + 3
if not exist "%program%" echo The first build takes about %minutes% minutes on this computer, and 5 GB of disk. The bar stands still for some minutes at its end.
call cargo build --locked
set "built=%errorlevel%"
popd
if not "%built%"=="0" goto failed
set "CARGO_MANIFEST_DIR=%root%"
"%program%" %*
set "ended=%errorlevel%"
if not "%ended%"=="0" pause
exit /b %ended%

:failed
rem After a double click, the window would close before this could be read.
pause
exit /b 1
