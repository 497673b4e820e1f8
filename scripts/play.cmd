@echo off
rem Sets up, builds and opens the game on Windows. Arguments go to the program.
setlocal
set "PATH=%PATH%;%USERPROFILE%\.cargo\bin"
set "manifest=%~dp0..\Cargo.toml"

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
if %installed% GEQ %needed% goto build
echo The game needs Rust 1.%needed%, and this is 1.%installed%. Updating it with rustup.
call rustup update stable
if errorlevel 1 goto failed

:build
set /a minutes=26 / %NUMBER_OF_PROCESSORS% + 3
if not exist "%~dp0..\target\debug\doudizhu.exe" echo The first build takes about %minutes% minutes on this computer, and 5 GB of disk. The bar stands still for some minutes at its end.
call cargo build --locked --manifest-path "%manifest%"
if errorlevel 1 goto failed
call cargo run --quiet --locked --manifest-path "%manifest%" -- %*
exit /b %errorlevel%

:failed
rem After a double click, the window would close before this could be read.
pause
exit /b 1
