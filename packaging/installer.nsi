; Installs for one user, so that it needs no administrator and the rule files can be edited in place.
Target amd64-unicode
RequestExecutionLevel user
Name tictaclog
OutFile "${OUT}"
Icon "..\assets\icon.ico"
InstallDir "$LOCALAPPDATA\Programs\tictaclog"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\tictaclog"

Page directory
Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

Section
  SetOutPath "$INSTDIR"
  File "${FILES}/tictaclog.exe" "${FILES}/tictaclog.com" "${FILES}/LICENSE.txt" "${FILES}/NOTICES.txt"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\tictaclog.lnk" "$INSTDIR\tictaclog.exe"
  WriteRegStr HKCU "${UNINSTALL}" DisplayName tictaclog
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\tictaclog.exe"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  ; The rule files are the user's: neither an upgrade nor removal touches them.
  SetOverwrite off
  SetOutPath "$INSTDIR\prolog"
  File /r "${FILES}/prolog/*"
SectionEnd

Section Uninstall
  Delete "$INSTDIR\tictaclog.exe"
  Delete "$INSTDIR\tictaclog.com"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\NOTICES.txt"
  Delete "$INSTDIR\uninstall.exe"
  Delete "$SMPROGRAMS\tictaclog.lnk"
  DeleteRegKey HKCU "${UNINSTALL}"
SectionEnd
