@echo off
rem Runs Mom on Windows, as bin/mom does on Unix.
rem JAVA_HOME picks the JDK, and JAVA_OPTS adds options for it.
setlocal
for %%f in ("%~dp0..\lib") do set "mom_lib=%%~ff"
set "mom_cache=%LOCALAPPDATA%\mom\${project.version}"

set mom_java=
for %%f in (java.exe) do set "mom_java=%%~$PATH:f"
if defined JAVA_HOME set "mom_java=%JAVA_HOME%\bin\java.exe"
set "mom_fault=found no Java: install JDK 17 or newer, or point JAVA_HOME at one"
if not defined mom_java goto fail
if not exist "%mom_java%" goto fail

rem Only a JavaScript or Python file needs GraalVM, and only a sweep with --spark needs Spark.
set mom_runtime=
set "mom_command=%~1"
if not "%mom_command%"=="run" if not "%mom_command%"=="sweep" goto scanned
:scan
shift
if "%~1"=="" goto scanned
set "mom_use=%mom_command%:%~x1"
if "%mom_use%"=="run:.js" if exist "%~1" set mom_runtime=js
if "%mom_use%"=="run:.mjs" if exist "%~1" set mom_runtime=js
if "%mom_use%"=="run:.py" if exist "%~1" set mom_runtime=python
if "%~1"=="--spark" if "%mom_command%"=="sweep" set mom_runtime=spark
goto scan
:scanned

set mom_start=-jar "%mom_lib%\mom.jar"
rem The timeout command fails unless its input is a console.
if "%mom_command%"=="repl" timeout /t 0 >nul 2>&1 && set mom_start=-Dmom.interactive=true %mom_start%
if not defined mom_runtime goto fetched
set "mom_jars=%mom_cache%\%mom_runtime%"
set mom_start="@%mom_lib%\guest.options" "-Dmom.python=%mom_lib%\python" -cp "%mom_lib%\mom.jar;%mom_lib%\mom-polyglot.jar;%mom_lib%\mom-python.jar;%mom_jars%\*" dev.mom.cli.Main
if %mom_runtime%==spark set mom_start="@%mom_lib%\spark.options" -cp "%mom_lib%\spark-sweep.jar;%mom_jars%\*" dev.mom.cli.Main
if exist "%mom_jars%" goto fetched
set "mom_fault=the %mom_runtime% runtime is fetched on first use, which needs Maven, and that failed"
set "mom_scratch=%mom_jars%.%RANDOM%"
>&2 echo mom: fetching the %mom_runtime% runtime
call mvn -B -q -f "%mom_lib%\runtimes.xml" -P%mom_runtime% "-DoutputDirectory=%mom_scratch%" <nul >&2
if errorlevel 1 goto fail
move "%mom_scratch%" "%mom_jars%" >nul
:fetched

rem An archive of classes halves the time to start. It fits one JVM and one copy of the jar.
for %%j in ("%mom_java%") do for %%m in ("%mom_lib%\mom.jar") do set "mom_key=%%~zj%%~tj%%~zm%%~tm"
set "mom_key=%mom_key::=%"
set "mom_archive=%mom_cache%\classes-%mom_key:/=%.jsa"
if not exist "%mom_archive%" call :train <nul >nul 2>&1

rem The serial collector makes scripts a third faster. The JVM refuses two collectors.
set mom_options=%JAVA_OPTS% %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS% %_JAVA_OPTIONS% .
set "mom_options=%mom_options:"=%"
set mom_collector=
if "%mom_options:GC =%"=="%mom_options%" set mom_collector=-XX:+UseSerialGC -XX:NewRatio=7

"%mom_java%" "@%mom_lib%\java.options" %mom_collector% "-XX:SharedArchiveFile=%mom_archive%" %JAVA_OPTS% %mom_start% %*
exit /b %ERRORLEVEL%

rem If this fails, the archive is left empty, and the JVM starts without one.
:train
set "mom_scratch=%mom_cache%\training.%RANDOM%"
mkdir "%mom_scratch%"
if not exist "%mom_scratch%" exit /b
copy "%mom_lib%\training.mom" "%mom_scratch%"
"%mom_java%" "@%mom_lib%\java.options" -Dmom.vector=false "-XX:DumpLoadedClassList=%mom_scratch%\classes" -jar "%mom_lib%\mom.jar" run "%mom_scratch%\training.mom" --set kappa=10
"%mom_java%" "@%mom_lib%\java.options" -Xshare:dump "-XX:SharedClassListFile=%mom_scratch%\classes" "-XX:SharedArchiveFile=%mom_scratch%\archive" -cp "%mom_lib%\mom.jar"
if not exist "%mom_scratch%\archive" type nul >"%mom_scratch%\archive"
move "%mom_scratch%\archive" "%mom_archive%"
rmdir /s /q "%mom_scratch%"
exit /b

:fail
>&2 echo mom: %mom_fault%
exit /b 1
