@echo off
rem Runs Mom on Windows. bin/mom does the same on Unix, and explains each step.
rem JAVA_HOME picks the JDK, and JAVA_OPTS adds options for it.
setlocal
for %%f in ("%~dp0..\lib") do set "mom_lib=%%~ff"
set "mom_cache=%LOCALAPPDATA%\mom\${project.version}"

set mom_java=
for %%f in (java.exe) do set "mom_java=%%~$PATH:f"
if defined JAVA_HOME set "mom_java=%JAVA_HOME%\bin\java.exe"
if not exist "%mom_java%" (
  >&2 echo mom: found no Java: install JDK 17 or newer, or point JAVA_HOME at one
  exit /b 1
)

for %%j in ("%mom_java%") do for %%m in ("%mom_lib%\mom.jar") do set "mom_archive=%mom_cache%\classes-%%~zj-%%~zm.jsa"
set mom_shared="-XX:SharedArchiveFile=%mom_archive%" "-Dmom.archive=%mom_archive%" "-Dmom.lib=%mom_lib%"
set mom_start=%mom_shared% -jar "%mom_lib%\mom.jar"
rem The timeout command fails unless its input is a console.
if "%~1"=="repl" timeout /t 0 >nul 2>&1 && set mom_start=-Dmom.interactive=true %mom_start%
if not "%~1"=="run" if not "%~1"=="sweep" goto start

:scan
shift
if "%~1"=="" goto start
if not "%~x1"==".js" if not "%~x1"==".mjs" if not "%~x1"==".py" if not "%~1"=="--spark" goto scan
set "mom_answer=%TEMP%\mom-%RANDOM%-%TIME::=%"
"%mom_java%" "@%mom_lib%\java.options" %mom_shared% -cp "%mom_lib%\mom.jar" dev.mom.cli.launch.Launcher %* <nul >"%mom_answer%"
set mom_status=%ERRORLEVEL%
for /f "usebackq" %%o in ("%mom_answer%") do set mom_start="@%mom_cache%\%%o" dev.mom.cli.Main
del "%mom_answer%"
if not %mom_status%==0 exit /b %mom_status%

:start
set mom_options=%JAVA_OPTS% %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS% %_JAVA_OPTIONS% .
set "mom_options=%mom_options:"=%"
set mom_collector=
if "%mom_options:GC =%"=="%mom_options%" set mom_collector=-XX:+UseSerialGC -XX:NewRatio=7
"%mom_java%" "@%mom_lib%\java.options" %mom_collector% %JAVA_OPTS% %mom_start% %*
exit /b %ERRORLEVEL%
