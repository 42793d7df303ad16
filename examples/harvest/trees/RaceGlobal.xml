<?xml version="1.0" encoding="utf-8"?>
<!-- Each side's alarm: for how many more seconds it rings, and which enemy set it off. -->
<Root>
  <BlackBoard race="Colony">
    <Variable name="alarm" type="float"/>
    <Variable name="threat" type="object"/>
  </BlackBoard>
  <BlackBoard race="Raiders">
    <Variable name="alarm" type="float"/>
    <Variable name="threat" type="object"/>
  </BlackBoard>
  <Script filename="Alarm.lua"/>
</Root>
