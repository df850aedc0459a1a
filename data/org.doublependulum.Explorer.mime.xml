<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pendulum-atlas">
    <comment>Atlas of Poincaré maps</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="org.doublependulum.Explorer"/>
    <glob pattern="*.atlas"/>
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3\0">
        <match type="string" offset="68" value="DPAt"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
